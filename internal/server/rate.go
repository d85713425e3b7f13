package server

import (
	"context"
	"time"

	"golang.org/x/time/rate"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/internal/publish"
)

// rateKey is a player of one match, so that a new session brings no new allowance.
type rateKey struct {
	generation uint64
	player     string
}

// maxBurstBytes keeps a second's allowance within an int.
const maxBurstBytes = 1 << 30

// pace waits until a player may be sent some bytes.
func (s *Server) pace(ctx context.Context, key rateKey, bytes int) error {
	s.mu.Lock()
	limiter := s.sessions.rates[key]
	if limiter == nil {
		perSecond := s.options.Limits.RepairRate
		limiter = rate.NewLimiter(rate.Limit(perSecond), int(min(max(perSecond, publish.ChunkBytes), maxBurstBytes)))
		s.sessions.rates[key] = limiter
	}
	s.mu.Unlock()
	for ; bytes > 0; bytes -= limiter.Burst() {
		reservation := limiter.ReserveN(time.Now(), min(bytes, limiter.Burst()))
		delay := reservation.Delay()
		if delay == 0 {
			continue
		}
		s.metrics.limited.WithLabelValues("rate").Inc()
		select {
		case <-time.After(delay):
		case <-ctx.Done():
			reservation.Cancel()
			return status.FromContextError(ctx.Err()).Err()
		}
	}
	return nil
}

// forgetRates drops the limiters that are as good as new. It is called with mu held.
func (t *sessionTable) forgetRates() {
	for key, limiter := range t.rates {
		if limiter.Tokens() >= float64(limiter.Burst()) {
			delete(t.rates, key)
		}
	}
}
