package capacity

import "container/heap"

// event is a replica finishing a stretch of work or, without one, a user's request arriving.
type event struct {
	at      Seconds
	replica *replica
	user    int
	index   int
}

// agenda is a heap of the events to come.
type agenda []*event

var _ heap.Interface = (*agenda)(nil)

func (a agenda) Len() int           { return len(a) }
func (a agenda) Less(i, j int) bool { return a[i].at < a[j].at }

func (a agenda) Swap(i, j int) {
	a[i], a[j] = a[j], a[i]
	a[i].index, a[j].index = i, j
}

func (a *agenda) Push(x any) {
	e := x.(*event)
	e.index = len(*a)
	*a = append(*a, e)
}

func (a *agenda) Pop() any {
	last := (*a)[len(*a)-1]
	*a = (*a)[:len(*a)-1]
	return last
}

func (a *agenda) add(e *event, at Seconds) {
	e.at = at
	heap.Push(a, e)
}

func (a *agenda) move(e *event, to Seconds) {
	e.at = to
	heap.Fix(a, e.index)
}

func (a *agenda) next() *event { return heap.Pop(a).(*event) }
