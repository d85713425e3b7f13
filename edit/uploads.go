package edit

import (
	"cmp"
	"slices"

	"github.com/pcgd/pcgd/digest"
)

// All of a match's masks together, trusted or not.
const (
	maxUploads     = 4096
	maxUploadBytes = 256 << 20
)

// upload is a mask, and the author whose quota it counts against.
type upload struct {
	author string
	sum    digest.Digest
	mask   *Mask
}

func (a *Authority) uploaded(sum digest.Digest) *Mask {
	if i := slices.IndexFunc(a.masks, func(u upload) bool { return u.sum == sum }); i >= 0 {
		return a.masks[i].mask
	}
	return nil
}

// AddMask lets stamps use a mask. The error is a *Refusal. Images keep the masks.
// One that the match has costs nothing, and a trusted caller has no quota of their own.
func (a *Authority) AddMask(author string, m *Mask, trusted bool) error {
	if err := checkAuthorName(author); err != nil {
		return err
	}
	if m == nil {
		return refuse(ReasonMalformed, "the upload has no mask; give one")
	}
	rules, sum := a.options.Rules, m.Digest()
	a.mutex.Lock()
	defer a.mutex.Unlock()
	switch {
	case a.uploaded(sum) != nil:
		return nil
	case rules.MasksPerAuthor == 0 && !trusted:
		return refuse(ReasonUploadsOff, "the match takes no masks from players; use one that it has, or start the server with uploads on")
	}
	size := func(m *Mask) int64 { return 2 * int64(len(m.Raster().Values)) }
	count, own, all := 1, size(m), size(m)
	for _, u := range a.masks {
		if all += size(u.mask); u.author == author {
			count, own = count+1, own+size(u.mask)
		}
	}
	if most := cmp.Or(rules.MaskBytesPerAuthor, maxUploadBytes); !trusted && (count > rules.MasksPerAuthor || own > most) {
		return refuse(ReasonUploadQuota, "%s would have %d masks of %d bytes, and may have %d of %d; use a smaller one, or one that the match has", author, count, own, rules.MasksPerAuthor, most)
	}
	if len(a.masks) == maxUploads || all > maxUploadBytes {
		return refuse(ReasonUploadQuota, "the match takes at most %d masks of %d bytes in all; use one that it has", maxUploads, maxUploadBytes)
	}
	if err := a.admits(author, trusted); err != nil {
		return err
	}
	a.admit(author)
	a.masks = append(a.masks, upload{author, sum, m})
	return nil
}

func (a *Authority) masksOf(s Stamp) (mask, alpha *Mask, err error) {
	mask, alpha = a.uploaded(s.Mask), a.uploaded(s.Alpha)
	missing := s.Mask
	if mask != nil {
		if missing = s.Alpha; alpha != nil || s.Alpha == (digest.Digest{}) {
			return mask, alpha, nil
		}
	}
	return nil, nil, refuse(ReasonUnknownMask, "the match has no mask %v; upload it first", missing)
}
