package edit

// recent is a map that forgets the keys that were added first, so that strangers cannot fill memory. The zero one is empty.
type recent[K comparable, V any] struct {
	values map[K]V
	order  []K
}

func (r *recent[K, V]) put(key K, value V, most int) {
	if r.values == nil {
		r.values = map[K]V{}
	}
	if _, ok := r.values[key]; !ok {
		r.order = append(r.order, key)
	}
	if r.values[key] = value; len(r.order) > most {
		delete(r.values, r.order[0])
		r.order = r.order[1:]
	}
}
