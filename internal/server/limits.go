package server

import (
	"cmp"
	"time"

	"github.com/pcgd/pcgd/fixed"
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

	GroundBytes    int64 // of one match's edited ground, within SnapshotBytes
	BacklogRecords int   // that a match keeps for its followers
	BacklogBytes   int64 // of those records
	UpdateBytes    int64 // on disk, of the updates that are being sent

	StreamBytes int64 // of streamed tiles and their work, over all matches
}

// DefaultLimits are far above what one game server needs.
var DefaultLimits = Limits{
	MessageBytes: 4 << 20, Connections: 4096, Sessions: 16384, Matches: 256, Queue: 32,
	RepairRate: 32 << 20, SnapshotBytes: 2 << 30, UnreadBytes: 256 << 20, Idle: 5 * time.Minute, Stall: 30 * time.Second,
	GroundBytes: 512 << 20, BacklogRecords: 8192, BacklogBytes: 16 << 20, UpdateBytes: 4 << 30,
	StreamBytes: 1 << 30,
}

func (l Limits) orDefaults() Limits {
	d := DefaultLimits
	return Limits{
		cmp.Or(l.MessageBytes, d.MessageBytes), cmp.Or(l.Connections, d.Connections), cmp.Or(l.Sessions, d.Sessions),
		cmp.Or(l.Matches, d.Matches), cmp.Or(l.Queue, d.Queue), cmp.Or(l.RepairRate, d.RepairRate),
		cmp.Or(l.SnapshotBytes, d.SnapshotBytes), cmp.Or(l.UnreadBytes, d.UnreadBytes),
		cmp.Or(l.Idle, d.Idle), cmp.Or(l.Stall, d.Stall),
		cmp.Or(l.GroundBytes, d.GroundBytes), cmp.Or(l.BacklogRecords, d.BacklogRecords), cmp.Or(l.BacklogBytes, d.BacklogBytes), cmp.Or(l.UpdateBytes, d.UpdateBytes),
		cmp.Or(l.StreamBytes, d.StreamBytes),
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
	// These bound a connection that has not shown a token, on a server that needs one.
	maxStrangerCalls = 16
	maxStrangerBytes = 256 << 10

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

	// maxRequests bounds the edits of one call.
	maxRequests = 1024
	// maxPlayerCalls bounds a player's open calls to edit, and apart from those to follow, and to fetch edits.
	maxPlayerCalls = 64
	// maxUpdates bounds the FetchEdits calls of all matches, and so their files. maxPacking of them are written at once.
	maxUpdates = 1024
	maxPacking = 4
	// The ground stays loaded within locatedRadius of the last maxLocated authors who were located.
	maxLocated    = 256
	locatedRadius = 256 * fixed.Metre
	// smallUpdateBytes is the largest update that needs no file.
	smallUpdateBytes = 64 << 10
	// batchBytes bounds the records of one message to a follower, unless the first alone is larger.
	batchBytes = 256 << 10
	// maxRecordBytes is the largest record that followers are sent. It is within what gRPC's clients take by default.
	maxRecordBytes = 3 << 20

	// batchWait is how long a record waits for others, if some have just been sent.
	batchWait = 100 * time.Millisecond
	// A follower is sent a checkpoint every busyCheckpoint while the ground changes, and otherwise every quietCheckpoint.
	busyCheckpoint  = 2 * time.Second
	quietCheckpoint = 30 * time.Second
	// diskRetry is how long a match takes no edit after its disk has failed it.
	diskRetry = 2 * time.Second

	handshakeTimeout = 10 * time.Second
	// A connection that is silent for pingInterval is pinged, and closed unless it answers within pingTimeout.
	pingInterval = 30 * time.Second
	pingTimeout  = 20 * time.Second
	// minClientPing is below the ten seconds that gRPC's clients allow themselves.
	minClientPing = 5 * time.Second
)
