package host

import (
	"io"
	"os"
	"sync"
	"time"
)

// drainTime bounds the wait for a dead plugin's last output. It is reached only if
// something that the plugin started has left its group, and holds a pipe open.
const drainTime = 500 * time.Millisecond

// relay copies a process's output. Package exec's own copying would be waited for before
// the process's children could be killed, so it could only stall or cut the output short.
type relay struct {
	readers, writers []*os.File
	copying          sync.WaitGroup
}

// to returns a pipe for the process to write to, whose content goes to w.
func (r *relay) to(w io.Writer) (*os.File, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	r.readers, r.writers = append(r.readers, reader), append(r.writers, writer)
	r.copying.Go(func() { _, _ = io.Copy(w, reader) })
	return writer, nil
}

// drain returns once what a dead process wrote has been copied.
func (r *relay) drain() {
	closeAll(r.writers)
	late := time.AfterFunc(drainTime, func() { closeAll(r.readers) })
	r.copying.Wait()
	late.Stop()
	closeAll(r.readers)
}

func closeAll(files []*os.File) {
	for _, f := range files {
		_ = f.Close()
	}
}
