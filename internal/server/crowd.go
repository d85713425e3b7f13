package server

import (
	"sync"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// crowd bounds the open calls of one kind that belong to no session: in all, and for each player.
type crowd struct {
	name    string
	limit   int
	metrics *metrics

	mu   sync.Mutex
	all  int
	each map[rateKey]int
}

func (s *Server) newCrowd(name string, limit int) *crowd {
	return &crowd{name: name, limit: limit, metrics: s.metrics, each: map[rateKey]int{}}
}

func (c *crowd) size() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.all
}

// enter counts a call in a crowd, if there is room. The caller calls leave.
func (c *crowd) enter(who caller) (leave func(), err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	key := rateKey{who.generation, who.player}
	switch {
	case c.all >= c.limit:
		err = status.Errorf(codes.ResourceExhausted, "the server has its limit of %d open calls to %s; try again", c.limit, c.name)
	case who.player != "" && c.each[key] >= maxPlayerCalls:
		err = status.Errorf(codes.ResourceExhausted, "the player has its limit of %d open calls to %s; end one first", maxPlayerCalls, c.name)
	}
	if err != nil {
		c.metrics.limited.WithLabelValues("streams").Inc()
		return nil, err
	}
	c.all++
	c.each[key]++
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.all--
		if c.each[key]--; c.each[key] == 0 {
			delete(c.each, key)
		}
	}, nil
}
