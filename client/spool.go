package client

import (
	"fmt"
	"os"
	"sync"
)

// spool is a pipe through a temporary file, whose one writer never waits for its one reader.
type spool struct {
	file *os.File
	read int64
	met  error // the end, once the reader has come to it

	mu      sync.Mutex
	grown   sync.Cond
	written int64
	ended   error
}

// newSpool makes its file in dir if it can, and otherwise in the temporary folder.
func newSpool(dir string) (*spool, error) {
	const pattern = "pcgd-update-"
	file, err := os.CreateTemp(dir, pattern)
	if err != nil {
		if file, err = os.CreateTemp("", pattern); err != nil {
			return nil, fmt.Errorf("cannot make a file for the match's edits: %w; set a cache folder or TMPDIR that can be written", err)
		}
	}
	_ = os.Remove(file.Name()) // where the system allows it, not even a kill leaves it behind
	s := &spool{file: file}
	s.grown.L = &s.mu
	return s, nil
}

func (s *spool) Write(data []byte) (int, error) {
	n, err := s.file.WriteAt(data, s.written)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.written += int64(n)
	s.grown.Signal()
	if err != nil {
		return n, fmt.Errorf("cannot keep the match's edits on their way: %w", err)
	}
	return n, nil
}

// end gives the reader an error after all that was written.
func (s *spool) end(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ended = err
	s.grown.Signal()
}

func (s *spool) Read(into []byte) (int, error) {
	s.mu.Lock()
	for s.read == s.written && s.ended == nil {
		s.grown.Wait()
	}
	ready, ended := s.written-s.read, s.ended
	s.mu.Unlock()
	if ready == 0 {
		s.met = ended
		return 0, ended
	}
	n, err := s.file.ReadAt(into[:min(int64(len(into)), ready)], s.read)
	s.read += int64(n)
	s.met = err
	return n, err
}

func (s *spool) remove() {
	_ = s.file.Close()
	_ = os.Remove(s.file.Name())
}
