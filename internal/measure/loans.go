package measure

import (
	"sync"

	"github.com/pcgd/pcgd/engine"
)

// loans tracks the buffers that a build has out. The engine never returns those that its
// world holds, so without this each seed would take new ones.
type loans struct {
	from engine.Buffers

	mu        sync.Mutex
	out       map[*byte][]byte
	now, peak int64
}

func (l *loans) Get(size int) ([]byte, error) {
	buffer, err := l.from.Get(size)
	if err != nil {
		return nil, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.out[&buffer[0]] = buffer
	l.now += int64(len(buffer))
	l.peak = max(l.peak, l.now)
	return buffer, nil
}

func (l *loans) Put(buffer []byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	first := &buffer[:1][0]
	l.now -= int64(len(l.out[first]))
	delete(l.out, first)
	l.from.Put(buffer)
}

// recall returns what is still out, once the build and its world are finished with.
func (l *loans) recall() {
	for _, buffer := range l.out {
		l.Put(buffer)
	}
}
