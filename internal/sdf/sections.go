package sdf

// Section is what a route asks of one column.
type Section struct {
	Inside int32 // how far within the clear width the column is
	Floor  int32
	Yield  int32 // how far both room and rock draw back from the floor
}

// Profile is what is the same in all of a route's columns.
type Profile struct {
	Headroom int32
	Depth    int32 // of the rock that it keeps, or -Far
	Ledge    int32 // how much wider than the room that is
	Reach    int32
}

// Late makes a depth that is out of reach have no effect.
func (p *Profile) Late(depth int32) int32 {
	if depth < -p.Reach {
		return -Limit
	}
	return min(depth, Limit)
}

// At returns the depths of a height in the rock that is kept, and in the room.
func (p *Profile) At(s Section, y int32) (rock, room int32) {
	y -= s.Floor
	return p.Late(min(s.Inside+p.Ledge, -y-s.Yield, y+p.Depth)), p.Late(min(s.Inside, y-s.Yield, p.Headroom-y))
}

// Sections is a route over Lanes, whose first layer is at height 0.
type Sections struct {
	inside, floor, yield [Side * Side]int32
	Rise                 int32 // of each layer
	Profile
}

// Set gives a column its section.
func (s *Sections) Set(column int, to Section) {
	s.inside[column], s.floor[column], s.yield[column] = to.Inside, to.Floor, to.Yield
}

// Raise raises a field to the depths of the rock, and room to those of the room.
func (s *Sections) Raise(field, room *Lanes) {
	if vector {
		protectAVX2(field.raw(), room.raw(), &s.inside[0])
		return
	}
	for i := range field {
		c := i % len(s.inside)
		rock, free := s.At(Section{s.inside[c], s.floor[c], s.yield[c]}, s.Rise*int32(i/len(s.inside)))
		field[i], room[i] = max(field[i], rock), max(room[i], free)
	}
}
