package app

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
)

const sidebarWidth, sidebarItemHeight = 68, 48

// sidebar leads to the screens, and switches between light and dark.
type sidebar struct {
	view  *fyne.Container
	items []*sidebarItem
	theme *sidebarItem
	about *sidebarItem
}

func newSidebar(destinations []destination, open func(int), flipTheme func()) *sidebar {
	s := &sidebar{theme: newSidebarItem("Theme", theme.ColorPaletteIcon(), flipTheme)}
	s.theme.hint = "Switch between light and dark."
	s.about = newSidebarItem("About", theme.InfoIcon(), func() { showAbout(s.view) })
	panel, logo := widgets.NewPanel(0), canvas.NewImageFromResource(icon)
	objects := []fyne.CanvasObject{panel, logo}
	for i, d := range destinations {
		s.items = append(s.items, newSidebarItem(d.title, d.icon, func() { open(i) }))
		objects = append(objects, s.items[i])
	}
	s.view = widgets.Arranged(func(size fyne.Size) {
		const logoSize, logoRoom, inner, gap = 34, 54, sidebarWidth - 2*look.Tight, 2
		widgets.Put(panel, widgets.Box{X: -1, Y: -1, W: size.Width + 1, H: size.Height + 2})
		widgets.Put(logo, widgets.Box{X: (size.Width - logoSize) / 2, Y: look.Gap, W: logoSize, H: logoSize})
		// In a low window the logo goes, and then the entries shrink.
		rows, top := float32(len(s.items)+2), float32(logoRoom)
		if logo.Hidden = logoRoom+rows*(sidebarItemHeight+gap)+look.Tight > size.Height; logo.Hidden {
			top = look.Tight
		}
		pitch := min((size.Height-top-look.Tight+gap)/rows, sidebarItemHeight+gap)
		put := func(item *sidebarItem, y float32) {
			widgets.Put(item, widgets.Box{X: look.Tight, Y: y, W: inner, H: pitch - gap})
		}
		for i, item := range s.items {
			put(item, top+float32(i)*pitch)
		}
		put(s.about, size.Height-look.Tight+gap-2*pitch)
		put(s.theme, size.Height-look.Tight+gap-pitch)
	}, append(objects, s.about, s.theme)...)
	return s
}

func (s *sidebar) mark(index int) {
	for i, item := range s.items {
		item.current = i == index
		item.Refresh()
	}
}

type sidebarItem struct {
	widgets.Pressable
	title, hint string
	icon        fyne.Resource
	current     bool
}

func newSidebarItem(title string, icon fyne.Resource, onTapped func()) *sidebarItem {
	item := &sidebarItem{title: title, icon: icon}
	item.OnTapped = onTapped
	item.Extend(item)
	return item
}

func (item *sidebarItem) Draw(p *widgets.Pen, width float32) float32 {
	const iconSize = 20
	all, ink := widgets.Box{W: width, H: p.Height}, look.Muted
	iconTop := (p.Height - iconSize - look.Caption.Line() + 1) / 2
	if item.current {
		ink = look.Accent
		p.Fill(all, look.AccentWash, look.Radius)
	} else if item.Hovered {
		p.Fill(all, look.Hover, look.Radius)
	}
	p.Icon(item.icon, ink, widgets.Box{X: (width - iconSize) / 2, Y: iconTop, W: iconSize, H: iconSize})
	p.Text(item.title, look.Caption.In(ink).Centered(), width/2, iconTop+iconSize+1)
	p.Hint(all, item.hint)
	item.Ring(p, all, look.Radius)
	return sidebarItemHeight
}
