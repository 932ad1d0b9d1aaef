package capacity

import "container/list"

// promptCache holds the conversations of the users who were served last.
type promptCache struct {
	recent list.List
	held   []*list.Element
}

// newPromptCache starts full, as on a server that has been running.
func newPromptCache(users, room int) *promptCache {
	c := &promptCache{held: make([]*list.Element, users)}
	for user := range min(users, room) {
		c.held[user] = c.recent.PushFront(user)
	}
	return c
}

// use reports whether the user's conversation was held. From now on it is.
func (c *promptCache) use(user int) bool {
	if c.recent.Len() == 0 {
		return false
	}
	held := c.held[user] != nil
	if !held {
		oldest := c.recent.Back()
		c.held[oldest.Value.(int)] = nil
		c.held[user], oldest.Value = oldest, user
	}
	c.recent.MoveToFront(c.held[user])
	return held
}
