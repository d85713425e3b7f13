package sysmem

// UseHugePages asks for new memory to come in huge pages, which cost an eighth as much to touch
// for the first time. Only Linux is asked.
func UseHugePages(memory []byte) { advise(memory, false) }

// GatherHugePages is UseHugePages that also moves what the heap has used before. It is for
// memory that is read at random.
func GatherHugePages(memory []byte) { advise(memory, true) }
