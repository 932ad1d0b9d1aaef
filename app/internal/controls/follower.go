package controls

import "tokcast/app/internal/state"

// Follower has the screen that embeds it follow the state only while it is in view.
type Follower struct {
	update, rest func()
	inView       bool
}

// Follow calls update on entering and after each change until leaving, when it calls rest.
func (f *Follower) Follow(st *state.State, update, rest func()) {
	f.update, f.rest = update, rest
	st.Listen(f.Update)
}

// Enter catches up with what changed on the other screens.
func (f *Follower) Enter() {
	f.inView = true
	f.update()
}

// Leave stops whatever is under way.
func (f *Follower) Leave() {
	f.inView = false
	f.rest()
}

// InView holds between Enter and Leave.
func (f *Follower) InView() bool { return f.inView }

// Update brings the screen up to date, unless it is out of view.
func (f *Follower) Update() {
	if f.inView {
		f.update()
	}
}
