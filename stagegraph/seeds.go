package stagegraph

// Seeds says how a world's seed was arrived at.
type Seeds struct {
	Initial  uint64 `json:"initial,string"`
	Resolved uint64 `json:"resolved,string"`
	Retries  int    `json:"retries"`
}

// Next returns the seeds of the attempt that follows a rejection, by Knuth's 64-bit LCG.
func (s Seeds) Next() Seeds {
	return Seeds{s.Initial, s.Resolved*6364136223846793005 + 1442695040888963407, s.Retries + 1}
}

// Reaches reports whether the plan's retries can lead from the initial seed to the resolved one.
func (p *Plan) Reaches(s Seeds) bool {
	at := Seeds{Initial: s.Initial, Resolved: s.Initial}
	for at.Retries < min(s.Retries, p.Retries) {
		at = at.Next()
	}
	return at == s
}
