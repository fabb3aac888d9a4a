package typemap

// Axis selects from one dimension of an array: blocks of Block cells, one in every Period, from Start
// to the end of the dimension.
type Axis struct{ Length, Start, Block, Period int }

// Array returns the cells that the axes select in an array of a type, with the bounds of the whole array.
// The first axis is the one whose cells are adjacent.
func Array(cell *Type, axes []Axis) (*Type, error) {
	for _, a := range axes {
		step, rest := cell.Extent(), max(a.Length-a.Start, 0)
		if (Part{0, 1, 0, a.Length, cell}).reach() > 1<<62 {
			return nil, errTooLarge
		}
		periods := rest / a.Period
		row, err := Join(
			Part{a.Start * step, periods, a.Period * step, a.Block, cell},
			Part{(a.Start + periods*a.Period) * step, 1, 0, min(a.Block, rest%a.Period), cell})
		if err != nil {
			return nil, err
		}
		cell = row.Resized(0, a.Length*step)
	}
	return cell, nil
}
