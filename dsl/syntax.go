package dsl

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"golang.org/x/text/encoding/charmap"

	"github.com/pcgd/pcgd/internal/textfile"
	"github.com/pcgd/pcgd/stagegraph"
)

// Limits that the lexer holds before the parser runs, since the parser recurses
// without a bound of its own and joins the pieces of a string in quadratic time.
const (
	MaxTokens       = 100_000
	MaxDepth        = 64   // brackets within brackets, or signs in a row
	MaxBranches     = 2000 // conditionals, splats and template directives in one file
	MaxStringPieces = 1000 // lines and escapes in one string
	MaxDigits       = 60   // characters in a number, and the size of its exponent
	MaxNameBytes    = 128  // in a name, a label or an object's key
)

// maxOpenComments bounds the "/*" that nothing closes, from each of which the lexer
// searches to the end of the file. A few may stand in strings.
const maxOpenComments = 16

func longName(name string) string {
	return fmt.Sprintf("the name %.30q… is longer than %d bytes, which is the limit; shorten it", name, MaxNameBytes)
}

// Format returns a recipe file in the standard layout, as UTF-8 with LF. It returns
// diagnostics instead if the file does not parse.
func Format(name string, raw []byte) ([]byte, stagegraph.Diagnostics) {
	l := &loader{sources: map[string][]byte{}}
	if l.parse(name, raw) == nil {
		return nil, l.report()
	}
	return hclwrite.Format(l.sources[name]), nil
}

// parse returns nil after reporting a file that cannot be parsed.
func (l *loader) parse(name string, raw []byte) *hclsyntax.Body {
	source := textfile.Normalize(raw)
	if !utf8.Valid(source) {
		// What a Windows editor calls ANSI.
		source, _ = charmap.Windows1252.NewDecoder().Bytes(source)
	}
	if len(source) > 0 && source[len(source)-1] != '\n' {
		source = append(source[:len(source):len(source)], '\n')
	}
	if !l.admit(name, source) {
		return nil
	}
	file, diags := hclsyntax.ParseConfig(source, name, hcl.InitialPos)
	if l.syntaxErrors(name, diags) {
		return nil
	}
	body, _ := file.Body.(*hclsyntax.Body)
	return body
}

// admit records a source, and reports whether it is within the limits and so safe to parse.
func (l *loader) admit(name string, source []byte) bool {
	if l.bytes += len(source); l.bytes > MaxSourceBytes {
		l.diags.Errorf(stagegraph.Pos{File: name}, "the recipe has more than %d bytes, which is the limit; is this a recipe? Large data belongs in files that stages read", MaxSourceBytes)
		return false
	}
	if bytes.IndexByte(source, 0) >= 0 {
		l.diags.Errorf(stagegraph.Pos{File: name}, "this is not a text file; name a recipe, saved as UTF-8 or UTF-16")
		return false
	}
	l.sources[name] = source
	if closed := bytes.LastIndex(source, []byte("*/")) + 1; bytes.Count(source[closed:], []byte("/*")) > maxOpenComments {
		before := source[:closed+bytes.Index(source[closed:], []byte("/*"))]
		l.diags.Errorf(stagegraph.Pos{File: name, Line: 1 + bytes.Count(before, []byte("\n"))},
			"from here on, more than %d comments are opened and never closed, which is the limit; end each with */", maxOpenComments)
		return false
	}
	tokens, _ := hclsyntax.LexConfig(source, name, hcl.InitialPos) // the parser repeats its errors
	g := guard{open: []bracket{{}}}
	for _, t := range tokens {
		problem := g.next(t)
		if l.tokens++; l.tokens > MaxTokens {
			problem = fmt.Sprintf("the recipe has more than %d words and signs, which is the limit; move long lists into files", MaxTokens)
		}
		if problem != "" {
			l.errorf(t.Range, "%s", problem)
			return false
		}
	}
	return true
}

func (l *loader) syntaxErrors(name string, diags hcl.Diagnostics) bool {
	for _, d := range diags[:min(len(diags), stagegraph.MaxDiagnostics+1)] {
		at := hcl.Range{Filename: name}
		if d.Subject != nil {
			at = *d.Subject
		}
		l.errorf(at, "%s: %s", d.Summary, strings.Join(strings.Fields(d.Detail), " "))
	}
	return len(diags) > 0
}

// guard follows a file's tokens, to find the first that passes a limit.
type guard struct {
	open     []bracket
	signs    int
	branches int
	previous hclsyntax.TokenType
}

type bracket struct {
	closer hclsyntax.TokenType
	pieces int
}

var closers = map[hclsyntax.TokenType]hclsyntax.TokenType{
	hclsyntax.TokenOBrace: hclsyntax.TokenCBrace, hclsyntax.TokenOBrack: hclsyntax.TokenCBrack,
	hclsyntax.TokenOParen: hclsyntax.TokenCParen, hclsyntax.TokenOQuote: hclsyntax.TokenCQuote,
	hclsyntax.TokenOHeredoc:        hclsyntax.TokenCHeredoc,
	hclsyntax.TokenTemplateInterp:  hclsyntax.TokenTemplateSeqEnd,
	hclsyntax.TokenTemplateControl: hclsyntax.TokenTemplateSeqEnd,
}

func (g *guard) next(t hclsyntax.Token) (problem string) {
	if t.Type == hclsyntax.TokenNewline || t.Type == hclsyntax.TokenComment {
		return ""
	}
	innermost := &g.open[len(g.open)-1]
	if t.Type == hclsyntax.TokenQuotedLit || t.Type == hclsyntax.TokenStringLit {
		if innermost.pieces++; innermost.pieces > MaxStringPieces {
			return fmt.Sprintf("this string has more than %d lines and escapes, which is the limit", MaxStringPieces)
		}
	}
	if closer, opens := closers[t.Type]; opens {
		g.open = append(g.open, bracket{closer: closer})
	} else if t.Type == innermost.closer && len(g.open) > 1 {
		g.open = g.open[:len(g.open)-1]
	}
	if g.signs++; t.Type != hclsyntax.TokenBang && t.Type != hclsyntax.TokenMinus {
		g.signs = 0
	}
	splat := t.Type == hclsyntax.TokenStar && (g.previous == hclsyntax.TokenOBrack || g.previous == hclsyntax.TokenDot)
	if splat || t.Type == hclsyntax.TokenQuestion || t.Type == hclsyntax.TokenTemplateControl {
		g.branches++
	}
	g.previous = t.Type
	switch {
	case len(g.open)-1 > MaxDepth || g.signs > MaxDepth:
		return fmt.Sprintf("brackets or signs nest deeper than %d, which is the limit; name the parts in locals", MaxDepth)
	case g.branches > MaxBranches:
		return fmt.Sprintf("the file has more than %d conditionals, splats and directives, which is the limit; look values up in a list or an object instead", MaxBranches)
	case t.Type == hclsyntax.TokenIdent && len(t.Bytes) > MaxNameBytes:
		return longName(string(t.Bytes))
	case t.Type == hclsyntax.TokenNumberLit && !modest(string(t.Bytes)):
		return fmt.Sprintf("the number %.30s is out of range; a number has at most %d characters, and an exponent within ±%[2]d", t.Bytes, MaxDigits)
	}
	return ""
}

// modest reports whether a number's spelling is cheap to convert.
func modest(number string) bool {
	_, exponent, found := strings.Cut(strings.ToLower(number), "e")
	n, err := strconv.Atoi(exponent)
	return len(number) <= MaxDigits && (!found || err == nil && n >= -MaxDigits && n <= MaxDigits)
}

// printable keeps a quoted line of source from moving the terminal's cursor.
func printable(line []byte) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, string(line))
}
