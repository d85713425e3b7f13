package erosion

import "github.com/pcgd/pcgd/fixed"

// balance accounts for a solver's material and water. Each amount is a sum of depths over the
// samples, so that times the square of the spacing it is a volume. Both accounts are exact:
//
//	MaterialIn = MaterialOut + MaterialLeft
//	WaterIn    = WaterOut + WaterEvaporated + WaterLeft
type balance struct {
	Spacing         fixed.Length `column:"spacing_mm"`
	Steps           int64        `column:"steps"` // iterations or substeps
	MaterialIn      int64        `column:"material_in_mm"`
	MaterialOut     int64        `column:"material_out_mm"`
	MaterialLeft    int64        `column:"material_remaining_mm"`
	WaterIn         int64        `column:"water_in_um"`
	WaterOut        int64        `column:"water_out_um"`
	WaterEvaporated int64        `column:"water_evaporated_um"`
	WaterLeft       int64        `column:"water_remaining_um"`
}

// RecordType implements field.Record.
func (balance) RecordType() string { return "balance@1" }

func total[T int32 | int64](values []T) (sum int64) {
	for _, v := range values {
		sum += int64(v)
	}
	return sum
}
