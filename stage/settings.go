package stage

import (
	"fmt"
	"reflect"
)

// Settings lets a struct that is not a stage take its parameters from a recipe as a stage does.
type Settings struct {
	Params []Param
	target reflect.Value
}

// SettingsOf reads the param tags of the struct that target points to. Like Define, it panics
// if the struct is malformed.
func SettingsOf(target any) Settings {
	s := Settings{target: reflect.ValueOf(target).Elem()}
	var err error
	if s.Params, _, err = readStruct(s.target.Type()); err == nil {
		err = validateParams(s.Params, nil, 0)
	}
	if err != nil {
		panic(fmt.Sprintf("stage.SettingsOf(%T): %v", target, err))
	}
	return s
}

// Fill sets the struct from arguments that fit Params, and from the defaults. It then applies
// the struct's own rules, if it is a Checker.
func (s Settings) Fill(args Args, assets []AssetData) error {
	err := bind(s.target, WithDefaults(s.Params, args), &Request{Assets: assets}, false)
	if checker, ok := s.target.Addr().Interface().(Checker); ok && err == nil {
		return checker.Check()
	}
	return err
}
