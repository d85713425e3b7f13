package httpapi

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"google.golang.org/genproto/googleapis/rpc/code"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/pcgd/pcgd/internal/query"
	"github.com/pcgd/pcgd/internal/worldapi"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

var update = flag.Bool("update", false, "rewrite openapi.json")

type object = map[string]any

// described says what the OpenAPI file cannot take from the protocol: each route of handler.routes.
var described = map[string]struct{ id, rpc, summary, contentType, schema string }{
	"/healthz":                        {"GetLiveness", "", "Answers for as long as the server does.", jsonType, "Health"},
	"/readyz":                         {"GetReadiness", "", "Answers 503 until there is a world, and while the server stops.", jsonType, "Health"},
	"/metrics":                        {"GetMetrics", "", "Gives Prometheus metrics. A sidecar has none.", "text/plain", ""},
	"/openapi.json":                   {"GetOpenApi", "", "Gives this file.", jsonType, ""},
	"/plan":                           {"GetPlan", "GetPlan", "Gives the canonical plan, whose SHA-256 is the source digest. It is refused if the recipe is hidden.", bytesType, ""},
	"/layout":                         {"GetLayout", "GetLayoutJson", "Gives the layout as `pcgd inspect` prints it.", jsonType, "Layout"},
	"/layout/packed":                  {"GetPackedLayout", "GetLayout", "Gives the tables of the descriptor's decisions, packed.", bytesType, ""},
	"/decisions/{stage}/{output}":     {"GetDecision", "GetDecision", "Gives the canonical bytes of one table of the layout.", bytesType, ""},
	"/tiles/{x}/{z}":                  {"GetTile", "GetPage", "Gives a tile's R16 codes: little-endian, in rows, borders included. Their SHA-256 is its digest.", bytesType, ""},
	"/tiles/{x}/{z}/compressed":       {"GetCompressedTile", "GetPage", "Gives a tile as the cooked format stores it.", bytesType, ""},
	"/outputs/{output}/pages/{x}/{z}": {"GetPage", "GetPage", "Gives the bytes that a page's digest is of.", bytesType, ""},
	"/outputs/{output}/pages/{x}/{z}/compressed": {"GetCompressedPage", "GetPage", "Gives a page as the cooked format stores it.", bytesType, ""},
	"/meshes/{x}/{z}":  {"GetMesh", "GetMesh", "Gives a tile's triangles, as binary glTF.", glbType, ""},
	"/assets/{digest}": {"GetAsset", "GetAsset", "Gives a file that the recipe reads. It is refused if the recipe is hidden.", bytesType, ""},
	"/query":           {"Query", "Query", "Answers a batch of questions about the ground.", jsonType, "Answers"},

	"/stream/tiles/{x}/{z}":                             {"GetStreamTile", "GetStreamPage", "Generates a tile, and gives its R16 codes: little-endian, in rows, borders included.", bytesType, ""},
	"/stream/tiles/{x}/{z}/compressed":                  {"GetCompressedStreamTile", "GetStreamPage", "Gives a streamed tile as the cooked format would store it.", bytesType, ""},
	"/stream/outputs/{output}/pages/{x}/{z}":            {"GetStreamPage", "GetStreamPage", "Gives another output on a streamed tile.", bytesType, ""},
	"/stream/outputs/{output}/pages/{x}/{z}/compressed": {"GetCompressedStreamPage", "GetStreamPage", "Gives that output as the cooked format would store it.", bytesType, ""},
	"/stream/meshes/{x}/{z}":                            {"GetStreamMesh", "GetStreamMesh", "Gives a streamed tile's triangles, as binary glTF.", glbType, ""},
	"/stream/query":                                     {"QueryStream", "QueryStream", "Answers a batch of questions about streamed ground.", jsonType, "Answers"},

	"/edits/save":            {"GetSave", "FetchEdits", "Gives the match's edits as a save.", bytesType, ""},
	"PUT /edits/save":        {"LoadSave", "LoadEdits", "Puts a save in place of the match's edits. It takes the admin token.", jsonType, "LoadEditsResponse"},
	"/ground/tiles/{x}/{z}":  {"GetGroundTile", "GetGroundTile", "Gives a tile's heights as they are now: millimetres as little-endian int32, in rows, borders included.", bytesType, ""},
	"/ground/meshes/{x}/{z}": {"GetGroundMesh", "GetGroundMesh", "Gives a tile's triangles as they are now, as binary glTF.", glbType, ""},
	"/ground/query":          {"QueryGround", "QueryGround", "Answers a batch of questions about the ground as it is now, all from one revision.", jsonType, "GroundAnswers"},

	"/volume/meshes/{page_x}/{page_y}/{page_z}": {"GetVolumeMesh", "GetVolumeMesh", "Gives the triangles of a page of the volume, as binary glTF.", glbType, ""},
	"/volume/densities":                         {"GetDensities", "GetDensities", "Gives a box of the volume's densities: little-endian int16, indexed [y][z][x], and positive in rock.", bytesType, ""},
}

func TestOpenAPIIsInStep(t *testing.T) {
	var made bytes.Buffer
	encoder := json.NewEncoder(&made)
	encoder.SetIndent("", " ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(makeOpenAPI(t)); err != nil {
		t.Fatal(err)
	}
	if *update {
		if err := os.WriteFile("openapi.json", made.Bytes(), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if !bytes.Equal(made.Bytes(), openAPI) {
		t.Error("openapi.json is out of date; run go test ./internal/httpapi -run OpenAPIIsInStep -update")
	}
	file, err := openapi3.NewLoader().LoadFromData(made.Bytes())
	if err == nil {
		err = file.Validate(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
}

// openAPIMaker gathers the paths, and the schemas that they refer to.
type openAPIMaker struct {
	paths    map[string]object
	schemas  object
	comments map[string]string // by Type or Type.member
	sent     map[string]bool   // messages that a client sends, which may leave out any field
}

func makeOpenAPI(t *testing.T) object {
	m := &openAPIMaker{paths: map[string]object{}, schemas: object{}, comments: readComments(t), sent: map[string]bool{}}
	methods := map[string]protoreflect.MethodDescriptor{}
	protoregistry.GlobalFiles.RangeFilesByPackage("pcgd.match.v1", func(f protoreflect.FileDescriptor) bool {
		for i := range f.Services().Len() {
			for list, j := f.Services().Get(i).Methods(), 0; j < list.Len(); j++ {
				methods[string(list.Get(j).FullName())] = list.Get(j)
				m.markSent(list.Get(j).Input())
			}
		}
		return true
	})
	routed := map[string]bool{}
	configuration, err := os.ReadFile("../../proto/gateway.yaml")
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range strings.Split(string(configuration), "- selector: ")[1:] {
		name := strings.Fields(rule)[0]
		for i, binding := range regexp.MustCompile(`(\w+): (/\S+)`).FindAllStringSubmatch(rule, -1) {
			m.addGatewayRoute(methods[name], binding[1], binding[2], strings.Contains(rule, "body:"), i > 0)
		}
		routed[string(methods[name].Name())] = true
	}
	for _, route := range new(handler).routes() {
		routed[m.addOwnRoute(t, route)] = true
	}
	for name, method := range methods {
		if !routed[string(method.Name())] {
			t.Errorf("%s has no route; add one to proto/gateway.yaml", name)
		}
	}
	m.addOwnSchemas()
	return object{
		"openapi": "3.0.3",
		"info": object{"title": "pcgd", "version": "1", "description": "The HTTP API of `pcgd serve` and of `pcgd join --stay --http`. " +
			"The protocol's 64-bit integers are strings, and digests are lower-case hex. A later release may add members to any answer."},
		"servers": []object{{"url": "/"}}, "security": []object{{}, {"token": []string{}}}, "paths": m.paths,
		"components": object{
			"schemas":         m.schemas,
			"securitySchemes": object{"token": object{"type": "http", "scheme": "bearer", "description": "The admin token or a player's, if the server asks for tokens."}},
			"responses": object{"Error": object{
				"description": "A refusal or a failure. Try again after 429 and 503.",
				"headers":     object{"Retry-After": object{"description": "Seconds, with 429 and 503.", "schema": object{"type": "integer"}}},
				"content":     content(jsonType, ref("Error")),
			}},
		},
	}
}

func ref(name string) object { return object{"$ref": "#/components/schemas/" + name} }

func content(contentType string, schema object) object {
	return object{contentType: object{"schema": schema}}
}

func arrayOf(item object) object { return object{"type": "array", "items": item} }

func objectOf(members object, required ...string) object {
	o := object{"type": "object", "properties": members}
	if len(required) > 0 {
		o["required"] = required
	}
	return o
}

func describe(o object, text string) object {
	if text == "" {
		return o
	}
	if o["$ref"] != nil {
		o = object{"allOf": []object{o}}
	}
	o["description"] = text
	return o
}

func unsigned() object {
	return object{"type": "integer", "format": "int64", "minimum": 0, "maximum": uint32(1<<32 - 1)}
}

func (m *openAPIMaker) add(method, path, id, tag, summary string, answer object) object {
	var parameters []object
	for _, name := range regexp.MustCompile(`{(\w+)}`).FindAllStringSubmatch(path, -1) {
		schema := object{"type": "string"}
		switch name[1] {
		case "x", "z", "stage":
			if schema = unsigned(); strings.Contains(path, "/stream/") {
				schema = object{"type": "integer", "format": "int32"}
			}
		case "page_x", "page_y", "page_z":
			schema = object{"type": "integer", "format": "int32"}
		case "world", "digest":
			schema["pattern"] = "^[0-9a-f]{64}$"
		}
		parameters = append(parameters, object{"name": name[1], "in": "path", "required": true, "schema": schema})
	}
	responses := object{"200": answer, "default": object{"$ref": "#/components/responses/Error"}}
	if answer["description"] == nil {
		answer["description"] = "Done."
	}
	if method == "get" && strings.HasPrefix(path, "/v1/worlds/") {
		header := object{"required": true, "schema": object{"type": "string"}}
		answer["description"], answer["headers"] = "It may be cached for good.", object{"ETag": header, "Cache-Control": header}
		responses["304"] = object{"description": "If-None-Match holds its ETag."}
	}
	operation := object{"operationId": id, "tags": []string{tag}, "description": cmp.Or(summary, id+"."), "responses": responses}
	if parameters != nil {
		operation["parameters"] = parameters
	}
	if m.paths[path] == nil {
		m.paths[path] = object{}
	}
	m.paths[path][method] = operation
	return operation
}

const whichMatch = " It is the token's match, or else the one that the server started with, or else its only one."

func addParameter(operation object, name, text string, schema object) {
	parameters, _ := operation["parameters"].([]object)
	operation["parameters"] = append(parameters, describe(object{"name": name, "in": "query", "schema": schema}, text))
}

func (m *openAPIMaker) addGatewayRoute(rpc protoreflect.MethodDescriptor, method, path string, body, second bool) {
	id, service := string(rpc.Name()), string(rpc.Parent().Name())
	summary, answer := m.comments[service+"."+id], object{"content": content(jsonType, m.message(rpc.Output()))}
	if second && strings.HasPrefix(path, "/v1/worlds/") {
		id += "OfWorld"
	} else if second {
		id, summary = id+"Default", strings.TrimSpace(summary+whichMatch)
	}
	if rpc.IsStreamingServer() {
		answer = object{
			"description": "One such object a line. A line with an error is the last.",
			"content":     content(linesType, objectOf(object{"result": m.message(rpc.Output()), "error": ref("Status")})),
		}
	}
	operation := m.add(method, path, id, strings.TrimSuffix(service, "Service"), summary, answer)
	if body {
		operation["requestBody"] = object{"description": "The path overrides the members that it names.", "content": content(jsonType, m.message(rpc.Input()))}
		return
	}
	for i := range rpc.Input().Fields().Len() {
		f := rpc.Input().Fields().Get(i)
		if name := string(f.Name()); name != "match" && name != "world" && !strings.Contains(path, "{"+name+"}") {
			addParameter(operation, name, m.comments[string(rpc.Input().Name())+"."+name], m.field(f))
		}
	}
}

func (m *openAPIMaker) addOwnRoute(t *testing.T, r route) (rpc string) {
	path := regexp.MustCompile(`^/v1(/worlds/{world}|/matches/{match})?`).ReplaceAllString(r.path, "")
	d, ok := described[r.method+" "+path]
	if !ok {
		d, ok = described[path]
	}
	if !ok {
		d, ok = described[strings.TrimPrefix(path, "/ground")]
	}
	if !ok {
		t.Fatalf("%s is not described", r.path)
	}
	schema, tag := object{"type": "string", "format": "binary"}, "World"
	switch {
	case d.schema != "":
		schema = ref(d.schema)
	case d.contentType == jsonType:
		schema = object{"type": "object"}
	case d.contentType == "text/plain":
		schema = object{"type": "string"}
	}
	switch {
	case d.rpc == "":
		tag = "Server"
	case strings.Contains(path, "/volume/"):
		tag = "Volume"
	case strings.HasPrefix(path, "/edits"):
		tag = "Edit"
	case strings.HasPrefix(path, "/ground"):
		tag = "Ground"
	case strings.HasPrefix(path, "/stream"):
		tag = "Stream"
	}
	id, answer := d.id, object{"content": content(d.contentType, schema)}
	if r.path == "/v1"+path {
		id, d.summary = id+"Default", d.summary+whichMatch
	} else if strings.HasPrefix(path, "/volume/") {
		id += "OfWorld"
	}
	operation := m.add(strings.ToLower(r.method), r.path, id, tag, d.summary, answer)
	if d.id == "GetGroundTile" || d.id == "GetGroundMesh" {
		addParameter(operation, "surface", "It is modified, if absent.", object{"type": "string", "enum": []string{"modified", "natural", "pristine", "top"}})
		header := object{"required": true, "schema": object{"type": "integer", "format": "int64"}}
		if answer["headers"] = (object{revisionHeader: header}); d.id == "GetGroundTile" {
			answer["headers"] = object{revisionHeader: header, columnsHeader: header, rowsHeader: header}
		}
	}
	if d.rpc == "GetStreamPage" {
		number := object{"required": true, "schema": object{"type": "integer", "format": "int64"}}
		answer["headers"] = object{digestHeader: object{"required": true, "schema": object{"type": "string"}}, columnsHeader: number, rowsHeader: number}
	}
	switch d.id {
	case "QueryStream":
		operation["requestBody"] = object{"required": true, "content": content(jsonType, ref("Queries"))}
		addParameter(operation, "loaded", m.comments["QueryStreamRequest.loaded"], object{"type": "boolean"})
	case "GetVolumeMesh", "GetDensities":
		m.addVolumeParameters(operation, answer, d.id)
	case "LoadSave":
		m.message((&matchv1.LoadEditsResponse{}).ProtoReflect().Descriptor())
		operation["requestBody"] = object{"required": true, "content": content(bytesType, object{"type": "string", "format": "binary"})}
	case "Query", "QueryGround":
		operation["requestBody"] = object{"required": true, "content": content(jsonType, ref("Queries"))}
		if d.id == "QueryGround" {
			addParameter(operation, "wait", m.comments["QueryGroundRequest.wait"], object{"type": "boolean"})
		}
	case "GetPlan", "GetDecision", "GetTile", "GetPage", "GetAsset":
		operation["responses"].(object)["206"] = object{"description": "The part that Range asks for.", "content": content(bytesType, schema)}
	case "GetMesh", "GetStreamMesh", "GetGroundMesh":
		add := func(name, text string) { addParameter(operation, name, text, unsigned()) }
		add("step", m.comments["MeshDetail.step"]+" It is 1 unless error_mm is given.")
		add("error_mm", m.comments["MeshDetail.error_mm"])
		add("skirt_mm", m.comments["GetMeshRequest.skirt_mm"])
		for _, side := range []string{"north", "east", "south", "west"} {
			for _, member := range []string{"step", "error_mm"} {
				add(side+"."+member, fmt.Sprintf("The %s of the tile to the %s, if its detail is not this tile's.", member, side))
			}
		}
	}
	return d.rpc
}

func (m *openAPIMaker) addVolumeParameters(operation, answer object, id string) {
	integer := func() object { return object{"type": "integer", "format": "int64"} }
	headers, _ := answer["headers"].(object)
	if headers == nil {
		headers = object{}
	}
	headers[revisionHeader], answer["headers"] = object{"required": true, "schema": integer()}, headers
	addParameter(operation, "step", m.comments[id+"Request.step"], unsigned())
	if id == "GetVolumeMesh" {
		addParameter(operation, "around", m.comments[id+"Request.around"], arrayOf(unsigned()))
		return
	}
	for _, axis := range []string{"x", "y", "z"} {
		operation["parameters"] = append(operation["parameters"].([]object),
			object{"name": axis, "in": "query", "required": true, "schema": integer(), "description": "Of the first sample, in samples of 250 mm."},
			object{"name": "count_" + axis, "in": "query", "required": true, "schema": unsigned(), "description": "How many samples to give along " + axis + "."})
	}
}

func (m *openAPIMaker) addOwnSchemas() {
	text := func(values ...string) object {
		if values == nil {
			return object{"type": "string"}
		}
		return object{"type": "string", "enum": values}
	}
	var codes []string
	for c := code.Code_CANCELLED; c <= code.Code_UNAUTHENTICATED; c++ {
		codes = append(codes, c.String())
	}
	m.schemas["Status"] = objectOf(object{"code": text(codes...), "message": text()}, "code", "message")
	m.schemas["Error"] = objectOf(object{"error": ref("Status")}, "error")
	m.schemas["Health"] = objectOf(object{"status": text("live", "ready")}, "status")

	rows := func() object { return arrayOf(object{"type": "object", "additionalProperties": true}) }
	lists := []string{"spawns", "extractions", "pois", "starts", "routes", "crossings", "stamps", "rules", "checks"}
	layout := objectOf(object{"ecology": text()}, append(lists, "ecology")...)
	for _, name := range lists {
		layout["properties"].(object)[name] = rows()
	}
	layout["additionalProperties"] = rows()
	m.schemas["Layout"] = describe(layout, "A list of records for each decided output. docs/commands.md gives their members.")

	question := goSchema(reflect.TypeFor[query.Query]())
	question["properties"].(object)["kind"] = text(query.Kinds...)
	m.schemas["Query"] = describe(question, "Each kind takes only the members that it needs. docs/queries.md gives them.")
	m.schemas["Answer"] = describe(goSchema(reflect.TypeFor[query.Answer]()), "It has the members of its kind.")
	batch := arrayOf(ref("Query"))
	batch["maxItems"] = worldapi.MaxQueries
	m.schemas["Queries"] = objectOf(object{"queries": batch}, "queries")
	m.schemas["Answers"] = objectOf(object{"answers": arrayOf(ref("Answer"))}, "answers")
	m.schemas["GroundAnswers"] = objectOf(object{"revision": object{"type": "integer", "format": "int64"}, "answers": arrayOf(ref("Answer"))}, "revision", "answers")
}

func goSchema(t reflect.Type) object {
	switch t.Kind() {
	case reflect.Pointer:
		return goSchema(t.Elem())
	case reflect.Slice, reflect.Array:
		return arrayOf(goSchema(t.Elem()))
	case reflect.String:
		return object{"type": "string"}
	case reflect.Bool:
		return object{"type": "boolean"}
	case reflect.Struct:
		members := object{}
		for _, f := range reflect.VisibleFields(t) {
			if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); name != "" && name != "-" {
				members[name] = goSchema(f.Type)
			}
		}
		return objectOf(members)
	}
	return object{"type": "integer", "format": "int64"}
}

func (m *openAPIMaker) markSent(d protoreflect.MessageDescriptor) {
	m.sent[string(d.Name())] = true
	for i := range d.Fields().Len() {
		if inner := d.Fields().Get(i).Message(); inner != nil && !m.sent[string(inner.Name())] {
			m.markSent(inner)
		}
	}
}

func (m *openAPIMaker) message(d protoreflect.MessageDescriptor) object {
	name := string(d.Name())
	if m.schemas[name] != nil {
		return ref(name)
	}
	m.schemas[name] = true
	members, always := object{}, []string{}
	for i := range d.Fields().Len() {
		f := d.Fields().Get(i)
		schema := m.field(f)
		if f.IsMap() {
			schema = object{"type": "object", "additionalProperties": m.field(f.MapValue())}
		} else if f.IsList() {
			schema = arrayOf(schema)
		}
		members[string(f.Name())] = describe(schema, m.comments[name+"."+string(f.Name())])
		if !f.HasPresence() && !m.sent[name] {
			always = append(always, string(f.Name()))
		}
	}
	m.schemas[name] = describe(objectOf(members, always...), m.comments[name])
	return ref(name)
}

func (m *openAPIMaker) field(f protoreflect.FieldDescriptor) object {
	switch kind := f.Kind().String(); {
	case f.IsMap():
		return nil
	case f.Message() != nil:
		return m.message(f.Message())
	case f.Enum() != nil:
		name, values := string(f.Enum().Name()), []string{}
		text := m.comments[name]
		for i := range f.Enum().Values().Len() {
			values = append(values, string(f.Enum().Values().Get(i).Name()))
			if comment := m.comments[name+"."+values[i]]; comment != "" {
				text += "\n- " + values[i] + ": " + comment
			}
		}
		m.schemas[name] = describe(object{"type": "string", "enum": values}, strings.TrimSpace(text))
		return ref(name)
	case kind == "bool":
		return object{"type": "boolean"}
	case kind == "bytes":
		return object{"type": "string", "format": "byte"}
	case kind == "uint32":
		return unsigned()
	case strings.HasSuffix(kind, "32"):
		return object{"type": "integer", "format": "int32"}
	case strings.HasSuffix(kind, "64"):
		return object{"type": "string", "pattern": "^-?[0-9]+$"}
	case kind == "string":
		return object{"type": "string"}
	}
	return object{"type": "number"}
}

// readComments reads the .proto files themselves, since their compiled descriptors keep no comments.
func readComments(t *testing.T) map[string]string {
	comments := map[string]string{}
	paths, _ := filepath.Glob("../../proto/pcgd/match/v1/*.proto")
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		outer, above := "", []string{}
		for line := range strings.Lines(string(source)) {
			words := strings.Fields(line)
			switch equals := slices.Index(words, "="); {
			case len(words) == 0:
			case words[0] == "//":
				above = append(above, words[1:]...)
				continue
			case words[0] == "message", words[0] == "enum", words[0] == "service":
				outer = words[1]
				comments[outer] = strings.Join(above, " ")
			case words[0] == "rpc":
				name, _, _ := strings.Cut(words[1], "(")
				comments[outer+"."+name] = strings.Join(above, " ")
			case equals > 0:
				comments[outer+"."+words[equals-1]] = strings.Join(above, " ")
			}
			above = nil
		}
	}
	return comments
}
