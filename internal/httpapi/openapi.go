package httpapi

import (
	_ "embed"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"sync"
)

// openAPI is written by TestOpenAPIIsInStep, from the routes and the .proto files.
//
//go:embed openapi.json
var openAPI []byte

func serveOpenAPI(w *response, _ *http.Request, _ params) error {
	return send(w, jsonType, openAPI)
}

// documented lists the methods of each path, which the gateway's router does not tell.
var documented = sync.OnceValue(func() map[string][]string {
	var file struct {
		Paths map[string]map[string]struct {
			Responses map[string]struct{ Content map[string]any }
		}
	}
	_ = json.Unmarshal(openAPI, &file) // a test holds that it is valid
	methods := map[string][]string{}
	for path, operations := range file.Paths {
		for method, operation := range operations {
			methods[path] = append(methods[path], strings.ToUpper(method))
			// A stream has no end to wait for, and ending one can end a session.
			if method == "get" && operation.Responses["200"].Content[linesType] == nil {
				methods[path] = append(methods[path], http.MethodHead)
			}
		}
		slices.Sort(methods[path])
	}
	return methods
})

// methodsOf returns the methods that an escaped path takes.
func methodsOf(path string) []string {
	for template, methods := range documented() {
		if slices.EqualFunc(strings.Split(template, "/"), strings.Split(path, "/"), func(want, got string) bool {
			return want == got || strings.HasPrefix(want, "{") && got != ""
		}) {
			return methods
		}
	}
	return nil
}
