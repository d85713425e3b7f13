package field

import (
	"fmt"
	"reflect"
	"slices"
)

// Record is a struct that is one row of a Table. Each of its fields is a signed
// integer, a string or a slice of signed integers, tagged `column:"name"`.
type Record interface {
	// RecordType returns a name and a version, such as "sites@1". Changing the
	// columns or their meaning needs a new version.
	RecordType() string
}

// Pack makes a table from a slice of records.
func Pack(records any) (Table, error) {
	rows := reflect.ValueOf(records)
	t, err := emptyTable(reflect.TypeOf(records))
	if err != nil {
		return Table{}, err
	}
	t.Rows = rows.Len()
	for i := range t.Columns {
		c := &t.Columns[i]
		for row := range t.Rows {
			switch cell := rows.Index(row).Field(i); c.Type {
			case IntColumn:
				c.Ints = append(c.Ints, cell.Int())
			case TextColumn:
				c.Texts = append(c.Texts, cell.String())
			case ListColumn:
				list := make([]int64, cell.Len())
				for j := range list {
					list[j] = cell.Index(j).Int()
				}
				c.Lists = append(c.Lists, list)
			}
		}
	}
	return t, nil
}

// Unpack fills the slice of records that into points to. The table must have that
// record's type and columns, and values that fit them.
func (t Table) Unpack(into any) error {
	pointer := reflect.ValueOf(into)
	if pointer.Kind() != reflect.Pointer || pointer.IsNil() {
		return fmt.Errorf("%T is not a pointer to a slice of records", into)
	}
	want, err := emptyTable(pointer.Type().Elem())
	if err != nil {
		return err
	}
	sameColumn := func(a, b Column) bool { return a.Name == b.Name && a.Type == b.Type }
	if t.Type != want.Type || !slices.EqualFunc(t.Columns, want.Columns, sameColumn) {
		return fmt.Errorf("records of type %q do not have the type and columns of %q", t.Type, want.Type)
	}
	rows := reflect.MakeSlice(pointer.Type().Elem(), t.Rows, t.Rows)
	for i, c := range t.Columns {
		set := func(cell reflect.Value, v int64) {
			if cell.OverflowInt(v) {
				err = fmt.Errorf("%d does not fit column %q of %q", v, c.Name, t.Type)
			}
			cell.SetInt(v)
		}
		for row := range t.Rows {
			switch cell := rows.Index(row).Field(i); c.Type {
			case IntColumn:
				set(cell, c.Ints[row])
			case TextColumn:
				cell.SetString(c.Texts[row])
			case ListColumn:
				cell.Set(reflect.MakeSlice(cell.Type(), len(c.Lists[row]), len(c.Lists[row])))
				for j, v := range c.Lists[row] {
					set(cell.Index(j), v)
				}
			}
		}
	}
	if err == nil {
		pointer.Elem().Set(rows)
	}
	return err
}

func emptyTable(slice reflect.Type) (Table, error) {
	if slice == nil || slice.Kind() != reflect.Slice || slice.Elem().Kind() != reflect.Struct ||
		!slice.Elem().Implements(reflect.TypeFor[Record]()) {
		return Table{}, fmt.Errorf("%v is not a slice of structs with a RecordType method", slice)
	}
	record, _ := reflect.Zero(slice.Elem()).Interface().(Record)
	t := Table{Type: record.RecordType()}
	// A plain int is left out: its range differs between platforms.
	integer := func(t reflect.Type) bool { return t.Kind() >= reflect.Int8 && t.Kind() <= reflect.Int64 }
	for f := range slice.Elem().Fields() {
		c := Column{Name: f.Tag.Get("column")}
		switch {
		case integer(f.Type):
			c.Type = IntColumn
		case f.Type.Kind() == reflect.String:
			c.Type = TextColumn
		case f.Type.Kind() == reflect.Slice && integer(f.Type.Elem()):
			c.Type = ListColumn
		}
		if c.Name == "" || c.Type == 0 || !f.IsExported() {
			return Table{}, fmt.Errorf("%v.%s must be exported, have a column tag, and be a sized signed integer, a slice of them or a string", slice.Elem(), f.Name)
		}
		t.Columns = append(t.Columns, c)
	}
	if err := t.checkColumns(); err != nil {
		return Table{}, fmt.Errorf("%v: %w", slice.Elem(), err)
	}
	return t, nil
}
