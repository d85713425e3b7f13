package server

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	bolt "go.etcd.io/bbolt"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/digest"
)

// maxRecipeVersions bounds the versions that are not retired, over all recipes.
const maxRecipeVersions = 1024

var recipesKey = []byte("recipes") // in the meta bucket: a shelf's SHA-256, then its JSON

// version is one version of a recipe.
type version struct {
	Source *source       `json:"source"`
	Digest digest.Digest `json:"digest"`
	Added  time.Time     `json:"added"`
	Frozen bool          `json:"frozen,omitempty"`
	// Given marks one from the command line. Only while it is there is an unfrozen version kept.
	Given   bool `json:"given,omitempty"`
	Default bool `json:"default,omitempty"` // of its recipe; each has one unless all its versions are retired
	Chosen  bool `json:"chosen,omitempty"`  // its recipe is the one that was last made the default
	Retired bool `json:"retired,omitempty"`
}

func (v *version) String() string { return fmt.Sprintf("%s@%d", v.Source.Name, v.Source.Version) }

// shelf is a server's recipes. A change is made to a copy, which takes its place once it is stored.
type shelf []version

func (sh shelf) first(wanted func(*version) bool) *version {
	for i := range sh {
		if wanted(&sh[i]) {
			return &sh[i]
		}
	}
	return nil
}

// names lists the recipes that can start a match.
func (sh shelf) names() (names []string) {
	for _, v := range sh {
		if v.Default {
			names = append(names, v.Source.Name)
		}
	}
	return names
}

func (sh shelf) sources() (sources []*source) {
	for _, v := range sh {
		sources = append(sources, v.Source)
	}
	return sources
}

func (sh shelf) defaultOf(name string) *version {
	return sh.first(func(v *version) bool { return v.Default && v.Source.Name == name })
}

// live lists a recipe's versions that are not retired.
func (sh shelf) live(name string) (versions []string) {
	for _, v := range sh {
		if v.Source.Name == name && !v.Retired {
			versions = append(versions, v.String())
		}
	}
	return versions
}

// unnamed returns what a match that names no recipe takes, or nil.
func (sh shelf) unnamed() *version {
	if chosen := sh.first(func(v *version) bool { return v.Chosen }); chosen != nil {
		return sh.defaultOf(chosen.Source.Name)
	}
	// A recipe that is added beside the command line's one does not take its place.
	candidates := slices.DeleteFunc(slices.Clone(sh), func(v version) bool { return !v.Given })
	if len(candidates) == 1 && sh.defaultOf(candidates[0].Source.Name) != nil {
		return sh.defaultOf(candidates[0].Source.Name)
	} else if names := sh.names(); len(names) == 1 {
		return sh.defaultOf(names[0])
	}
	return nil
}

// find returns a version, even a retired one. A number of 0 stands for the only one that is not retired.
func (sh shelf) find(name string, number uint32) (*version, error) {
	live := sh.live(name)
	if sh.first(func(v *version) bool { return v.Source.Name == name }) == nil {
		return nil, status.Errorf(codes.NotFound, "this server has no recipe named %.80q; it has %s", name, cmp.Or(strings.Join(sh.names(), ", "), "none"))
	}
	switch {
	case number == 0 && len(live) == 0:
		return nil, status.Errorf(codes.FailedPrecondition, "every version of %q is retired; add one with pcgd recipe add", name)
	case number == 0 && len(live) == 1:
		return sh.defaultOf(name), nil
	case number == 0:
		return nil, status.Errorf(codes.InvalidArgument, "name one version of %q: %s", name, strings.Join(live, ", "))
	}
	// An unfrozen variant may share a frozen version's number, and yields to it unless that is retired.
	numbered := func(v *version) bool { return v.Source.Name == name && v.Source.Version == number }
	if v := cmp.Or(sh.first(func(v *version) bool { return numbered(v) && !v.Retired }), sh.first(numbered)); v != nil {
		return v, nil
	}
	return nil, status.Errorf(codes.NotFound, "this server has no version %d of %q; it has %s", number, name, cmp.Or(strings.Join(live, ", "), "only retired ones"))
}

// usable is find for a version that is to start matches.
func (sh shelf) usable(name string, number uint32) (*version, error) {
	v, err := sh.find(name, number)
	if err == nil && v.Retired {
		return nil, status.Errorf(codes.FailedPrecondition, "%v is retired, and starts no new match; pcgd recipe add brings it back", v)
	}
	return v, err
}

func (sh shelf) forMatch(name string, number uint32) (*version, error) {
	if name == "" {
		switch v := sh.unnamed(); {
		case v != nil:
			name = v.Source.Name
		case len(sh.names()) == 0:
			return nil, status.Error(codes.FailedPrecondition, "this server has no recipe; add one with pcgd recipe add")
		default:
			return nil, status.Errorf(codes.InvalidArgument, "name one of this server's recipes: %s", strings.Join(sh.names(), ", "))
		}
	}
	if v := sh.defaultOf(name); v != nil && number == 0 {
		return v, nil
	}
	return sh.usable(name, number)
}

// makeDefault makes v, which is on the shelf, its recipe's default.
func (sh shelf) makeDefault(v *version, chosen bool) {
	for i := range sh {
		if sh[i].Source.Name == v.Source.Name {
			sh[i].Default = &sh[i] == v
		}
		if chosen {
			sh[i].Chosen = &sh[i] == v
		}
	}
}

// place puts a version on the shelf, or renews the one with its name and digest, and returns it.
func (sh *shelf) place(v version) (*version, error) {
	name, live := v.Source.Name, 0
	for _, other := range *sh {
		if v.Frozen && other.Frozen && other.Source.Name == name && other.Source.Version == v.Source.Version && other.Digest != v.Digest {
			return nil, status.Errorf(codes.AlreadyExists, "the server has frozen %v already, with the source digest %s rather than %s; raise recipe.version and freeze again",
				&v, other.Digest.Short(), v.Digest.Short())
		}
		if !other.Retired {
			live++
		}
	}
	if held := sh.first(func(other *version) bool { return other.Source.Name == name && other.Digest == v.Digest }); held != nil {
		if v.Frozen || !held.Frozen {
			held.Source, held.Frozen = v.Source, v.Frozen
		}
		return held, nil
	}
	if live >= maxRecipeVersions {
		return nil, status.Errorf(codes.ResourceExhausted, "the server has its limit of %d recipe versions; retire one", maxRecipeVersions)
	}
	*sh = append(*sh, v)
	return &(*sh)[len(*sh)-1], nil
}

// tidy sorts the shelf, and keeps only the name and number of a retired version, so that its assets can go.
func (sh shelf) tidy() {
	for i, v := range sh {
		if v.Retired && !v.Given {
			sh[i].Source = &source{Name: v.Source.Name, Version: v.Source.Version}
		}
	}
	slices.SortStableFunc(sh, func(a, b version) int {
		unfrozen := map[bool]int{false: 1}
		return cmp.Or(cmp.Compare(a.Source.Name, b.Source.Name), cmp.Compare(a.Source.Version, b.Source.Version), unfrozen[a.Frozen]-unfrozen[b.Frozen])
	})
}

func (st *store) shelf() (sh shelf, err error) {
	err = st.db.View(func(tx *bolt.Tx) error {
		value := tx.Bucket(metaBucket).Get(recipesKey)
		if value == nil {
			return nil
		}
		text := value[min(len(value), sha256.Size):]
		if sum := sha256.Sum256(text); !bytes.HasPrefix(value, sum[:]) || json.Unmarshal(text, &sh) != nil {
			return st.damaged(databaseName, "the list of recipes fails its checksum")
		}
		return nil
	})
	return sh, err
}

func (st *store) putShelf(sh shelf) error {
	text, err := json.Marshal(sh)
	if err != nil {
		return err
	}
	sum := sha256.Sum256(text)
	value := append(sum[:], text...)
	unchanged := false
	_ = st.db.View(func(tx *bolt.Tx) error {
		unchanged = bytes.Equal(tx.Bucket(metaBucket).Get(recipesKey), value)
		return nil
	})
	if unchanged { // so that a restart needs no room on the disk
		return nil
	}
	return st.update(func(tx *bolt.Tx) error { return tx.Bucket(metaBucket).Put(recipesKey, value) })
}
