package export

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/pcgd/pcgd/fixed"
)

// This file lays meshes out as binary glTF 2.0: a header, a chunk of JSON and a chunk of data.

// MaxGLBBytes is the largest length that the format's header can state.
const MaxGLBBytes = math.MaxUint32

// Numbers that the format defines.
const (
	glbFraming = 12 + 8 // the header, and the start of the JSON chunk
	chunkStart = 8

	gltfUint8, gltfUint16, gltfUint32, gltfFloat = 5121, 5123, 5125, 5126
	gltfVertices, gltfIndices                    = 34962, 34963

	// maxShortVertices is as many as 16-bit indices can name, since the index 65535 is reserved.
	maxShortVertices = math.MaxUint16
	vertexBytes      = 12 + 12 + 4
)

// outline is what the JSON says of a mesh, which must be written before any data.
type outline struct {
	name              string // empty if it has no node
	extras            any
	origin            [3]float64
	vertices, indices int64
	low, high         [3]float32
	errorMM           int64
}

// part is the triangles of a tile or of a page.
type part struct {
	positions, normals []float32
	indices            []uint32
	colour             func(vertex int) [4]byte
}

func outlineOf(m part, x, z fixed.Length) outline {
	o := outline{origin: [3]float64{float64(x) / 1000, 0, float64(z) / 1000}, vertices: int64(len(m.positions) / 3), indices: int64(len(m.indices))}
	if o.vertices > 0 {
		o.low, o.high = [3]float32(m.positions), [3]float32(m.positions)
	}
	for position := range slices.Chunk(m.positions, 3) {
		for axis, v := range position {
			if v < o.low[axis] {
				o.low[axis] = v
			} else if v > o.high[axis] {
				o.high[axis] = v
			}
		}
	}
	return o
}

func (o outline) indexType() (code int, bytes int64) {
	if o.vertices <= maxShortVertices {
		return gltfUint16, 2 * o.indices
	}
	return gltfUint32, 4 * o.indices
}

// bytes is the length of the mesh's data, which is padded to a multiple of four.
func (o outline) bytes() int64 {
	_, indices := o.indexType()
	return vertexBytes*o.vertices + (indices+3)&^3
}

type gltfNode struct {
	Name        string     `json:"name"`
	Translation [3]float64 `json:"translation"`
	Mesh        *int       `json:"mesh,omitempty"`
	Extras      any        `json:"extras"`
}

type gltfView struct {
	Buffer int   `json:"buffer"`
	Offset int64 `json:"byteOffset"`
	Length int64 `json:"byteLength"`
	Stride int   `json:"byteStride,omitempty"`
	Target int   `json:"target"`
}

type gltfAccessor struct {
	View       int       `json:"bufferView"`
	Offset     int       `json:"byteOffset,omitempty"`
	Component  int       `json:"componentType"`
	Normalized bool      `json:"normalized,omitempty"`
	Count      int64     `json:"count"`
	Type       string    `json:"type"`
	Min        []float32 `json:"min,omitempty"`
	Max        []float32 `json:"max,omitempty"`
}

// describe returns the JSON chunk's content, padded, and the length of the data.
func describe(outlines []outline) (text []byte, data int64, err error) {
	type object = map[string]any
	var (
		nodes     []gltfNode
		roots     []int
		meshes    []json.RawMessage
		views     []gltfView
		accessors []gltfAccessor
	)
	for _, o := range outlines {
		if o.name == "" {
			continue
		}
		node := gltfNode{Name: o.name, Translation: o.origin, Extras: o.extras}
		if o.indices > 0 { // the format has no empty mesh
			node.Mesh = new(len(meshes))
			view, first := len(views), len(accessors)
			indexType, indexBytes := o.indexType()
			views = append(views,
				gltfView{Offset: data, Length: vertexBytes * o.vertices, Stride: vertexBytes, Target: gltfVertices},
				gltfView{Offset: data + vertexBytes*o.vertices, Length: indexBytes, Target: gltfIndices})
			accessors = append(accessors,
				gltfAccessor{View: view, Component: gltfFloat, Count: o.vertices, Type: "VEC3", Min: o.low[:], Max: o.high[:]},
				gltfAccessor{View: view, Offset: 12, Component: gltfFloat, Count: o.vertices, Type: "VEC3"},
				gltfAccessor{View: view, Offset: 24, Component: gltfUint8, Normalized: true, Count: o.vertices, Type: "VEC4"},
				gltfAccessor{View: view + 1, Component: indexType, Count: o.indices, Type: "SCALAR"})
			meshes = append(meshes, fmt.Appendf(nil,
				`{"name":%q,"primitives":[{"attributes":{"POSITION":%d,"NORMAL":%d,"COLOR_0":%d},"indices":%d,"material":0}]}`,
				node.Name, first, first+1, first+2, first+3))
			data += o.bytes()
		}
		nodes, roots = append(nodes, node), append(roots, len(nodes))
	}
	document := object{"asset": object{"version": "2.0", "generator": "pcgd"}, "scene": 0, "scenes": []object{{"nodes": roots}}, "nodes": nodes}
	if len(nodes) == 0 { // as for a page with no triangles
		document["scenes"] = []object{{}}
		delete(document, "nodes")
	}
	if data > 0 { // nor an empty list
		document["meshes"], document["accessors"], document["bufferViews"] = meshes, accessors, views
		document["buffers"] = []object{{"byteLength": data}}
		document["materials"] = []object{{"name": "ground", "pbrMetallicRoughness": object{"metallicFactor": 0}}}
	}
	text, err = json.Marshal(document)
	return append(text, "   "[:-len(text)&3]...), data, err
}

func glbBytes(text []byte, data int64) int64 {
	if data == 0 {
		return glbFraming + int64(len(text))
	}
	return glbFraming + int64(len(text)) + chunkStart + data
}

// writeHead writes all that comes before the first mesh's data.
func writeHead(w io.Writer, text []byte, data int64) error {
	le := binary.LittleEndian
	head := le.AppendUint32(le.AppendUint32([]byte("glTF"), 2), uint32(glbBytes(text, data)))
	head = append(append(le.AppendUint32(head, uint32(len(text))), "JSON"...), text...)
	if data > 0 {
		head = append(le.AppendUint32(head, uint32(data)), "BIN\x00"...)
	}
	_, err := w.Write(head)
	return err
}

// appendData appends a mesh's interleaved vertices, and then its indices.
func appendData(out []byte, m part) []byte {
	le := binary.LittleEndian
	for v := range len(m.positions) / 3 {
		for _, vector := range [2][]float32{m.positions[3*v:][:3], m.normals[3*v:][:3]} {
			for _, f := range vector {
				out = le.AppendUint32(out, math.Float32bits(f))
			}
		}
		c := m.colour(v)
		out = append(out, c[:]...)
	}
	for _, index := range m.indices {
		if len(m.positions)/3 <= maxShortVertices {
			out = le.AppendUint16(out, uint16(index))
		} else {
			out = le.AppendUint32(out, index)
		}
	}
	return append(out, "\x00\x00\x00"[:-len(out)&3]...)
}
