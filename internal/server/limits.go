package server

import (
	"cmp"
	"time"

	"github.com/pcgd/pcgd/internal/publish"
)

// Limits bound what a server takes on. A zero field is its default.
type Limits struct {
	MessageBytes  int           // of one request
	Connections   int           // on each listener
	Sessions      int           // over all matches
	Matches       int           // failed ones included
	Queue         int           // builds that wait
	RepairRate    int64         // bytes a second to one player
	SnapshotBytes int64         // of ground held for queries and meshes
	UnreadBytes   int64         // of answers that gRPC callers have yet to read
	Idle          time.Duration // before a session with no call expires, and then before it is forgotten
	Stall         time.Duration // that a stream may go unread
}

// DefaultLimits are far above what one game server needs.
var DefaultLimits = Limits{
	MessageBytes: 4 << 20, Connections: 4096, Sessions: 16384, Matches: 256, Queue: 32,
	RepairRate: 32 << 20, SnapshotBytes: 2 << 30, UnreadBytes: 256 << 20, Idle: 5 * time.Minute, Stall: 30 * time.Second,
}

func (l Limits) orDefaults() Limits {
	d := DefaultLimits
	return Limits{
		cmp.Or(l.MessageBytes, d.MessageBytes), cmp.Or(l.Connections, d.Connections), cmp.Or(l.Sessions, d.Sessions),
		cmp.Or(l.Matches, d.Matches), cmp.Or(l.Queue, d.Queue), cmp.Or(l.RepairRate, d.RepairRate),
		cmp.Or(l.SnapshotBytes, d.SnapshotBytes), cmp.Or(l.UnreadBytes, d.UnreadBytes),
		cmp.Or(l.Idle, d.Idle), cmp.Or(l.Stall, d.Stall),
	}
}

const (
	// DefaultRepairLimit is an eighth of the standard world's tiles.
	DefaultRepairLimit = 32
	// DefaultTokenLife is how long a player's token is good for.
	DefaultTokenLife = time.Hour
	// MaxTokenLife bounds it, since only ending its match voids a token.
	MaxTokenLife = 30 * 24 * time.Hour
	// MinAdminTokenBytes rules out a token that can be guessed.
	MinAdminTokenBytes = 16

	// minSecretSeed is beyond the seeds that can all be tried during a match.
	minSecretSeed = 1 << 48

	// maxRepairRounds ends a session whose pages are wrong again after every repair.
	maxRepairRounds = 8
	// maxSessionStreams bounds the FetchPages and Attend calls that one session has open.
	maxSessionStreams = 32
	// maxFetches bounds the FetchPages calls of all sessions. Each holds one page and gRPC's 64 KiB.
	maxFetches = 2048
	// maxConnectionStreams bounds the calls on one connection. A game server watches all its players over one.
	maxConnectionStreams = 2048
	maxHeaderBytes       = 16 << 10

	// smallAnswerBytes is the most that does not count as unread. An open call costs about as much.
	smallAnswerBytes = 16 << 10
	// ownUnreadBytes is what a connection may have unread whatever the others do, so that they cannot hold
	// up its join. A part of an asset fits.
	ownUnreadBytes = publish.AssetPartBytes + 64<<10

	// These bound what a client has the server remember.
	maxPlayerBytes = 128
	maxReasonBytes = 1024
	maxNameBytes   = 64
	maxTimings     = 32
	maxVersions    = 64

	handshakeTimeout = 10 * time.Second
	// A connection that is silent for pingInterval is pinged, and closed unless it answers within pingTimeout.
	pingInterval = 30 * time.Second
	pingTimeout  = 20 * time.Second
	// minClientPing is below the ten seconds that gRPC's clients allow themselves.
	minClientPing = 5 * time.Second
)
