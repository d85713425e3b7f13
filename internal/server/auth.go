package server

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"net"
	"strings"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"
)

// caller is who made a call. Each handler asks for itself, so no way of registering the services can skip it.
type caller struct {
	admin bool // it showed the admin token
	// These come from a player's token.
	match      string
	generation uint64
	player     string
}

func (s *Server) identify(ctx context.Context) (caller, error) {
	values := metadata.ValueFromIncomingContext(ctx, "authorization")
	if len(values) == 0 {
		if s.options.AdminToken != "" {
			return caller{}, status.Error(codes.Unauthenticated, "this server needs a token; send it as \"authorization: Bearer TOKEN\", or with --token")
		}
		return caller{}, nil
	}
	scheme, token, _ := strings.Cut(values[0], " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return caller{}, status.Error(codes.Unauthenticated, "send a token as \"authorization: Bearer TOKEN\"")
	}
	got, want := sha256.Sum256([]byte(token)), sha256.Sum256([]byte(s.options.AdminToken))
	if s.options.AdminToken != "" && subtle.ConstantTimeCompare(got[:], want[:]) == 1 {
		return caller{admin: true}, nil
	}
	g, ok := s.tokens.read(token)
	if !ok {
		return caller{}, status.Error(codes.Unauthenticated, "the token is not one of this server's")
	}
	if expires := time.Unix(g.Expires, 0); !s.options.Now().Before(expires) {
		return caller{}, status.Errorf(codes.Unauthenticated, "the token expired at %s; get a new one", stamp(expires))
	}
	return caller{match: g.Match, generation: g.Generation, player: g.Player}, nil
}

// operator identifies a caller of the admin service.
func (s *Server) operator(ctx context.Context) (caller, error) {
	who, err := s.identify(ctx)
	switch {
	case err != nil || who.admin:
		return who, err
	case who.player != "":
		return who, status.Error(codes.PermissionDenied, "a player's token does not allow this; use the admin token")
	case s.remote(ctx):
		return who, status.Error(codes.PermissionDenied, "this server has no admin token, so it is managed only over loopback")
	}
	return who, nil
}

func (s *Server) remote(ctx context.Context) bool {
	from, ok := peer.FromContext(ctx)
	if !ok {
		return false
	}
	if address, ok := from.Addr.(*net.TCPAddr); ok {
		return !address.IP.IsLoopback()
	}
	return s.options.RemoteGateway
}

// reach finds the match that a caller names, or that it means by naming none. It is called with mu held.
func (s *Server) reach(who caller, id string) (*match, error) {
	if who.player != "" {
		// The answer is the same whether or not the other match exists.
		if id != "" && id != who.match {
			return nil, status.Errorf(codes.PermissionDenied, "the token is for match %q, and no other", who.match)
		}
		if m := s.matches[who.match]; m != nil && m.Generation == who.generation {
			return m, nil
		}
		return nil, status.Errorf(codes.NotFound, "the token's match, %q, has ended", who.match)
	}
	switch {
	case s.matches[id] != nil:
		return s.matches[id], nil
	case id != "":
		return nil, status.Errorf(codes.NotFound, "there is no match %.80q; it has ended, or was never created", id)
	case s.start != nil:
		return s.start, nil
	case len(s.matches) > 1:
		return nil, status.Errorf(codes.InvalidArgument, "this server has %d matches; name one", len(s.matches))
	}
	for _, m := range s.matches {
		return m, nil
	}
	return nil, status.Error(codes.NotFound, "this server has no match; create one with pcgd match create")
}

func stamp(t time.Time) string { return t.UTC().Format(time.RFC3339) }
