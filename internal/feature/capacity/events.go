package capacity

import "container/heap"

// event is a replica finishing a stretch of work or, without one, a user's request arriving.
type event struct {
	at      Seconds
	replica *replica
	user    int
	index   int
}

// eventQueue is a heap of the events to come.
type eventQueue []*event

var _ heap.Interface = (*eventQueue)(nil)

func (a eventQueue) Len() int           { return len(a) }
func (a eventQueue) Less(i, j int) bool { return a[i].at < a[j].at }

func (a eventQueue) Swap(i, j int) {
	a[i], a[j] = a[j], a[i]
	a[i].index, a[j].index = i, j
}

func (a *eventQueue) Push(x any) {
	e := x.(*event)
	e.index = len(*a)
	*a = append(*a, e)
}

func (a *eventQueue) Pop() any {
	last := (*a)[len(*a)-1]
	*a = (*a)[:len(*a)-1]
	return last
}

func (a *eventQueue) add(e *event, at Seconds) {
	e.at = at
	heap.Push(a, e)
}

func (a *eventQueue) move(e *event, to Seconds) {
	e.at = to
	heap.Fix(a, e.index)
}

func (a *eventQueue) next() *event { return heap.Pop(a).(*event) }
