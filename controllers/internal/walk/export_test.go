package walk

import (
	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// End is how a stride has ended.
type End struct {
	Feet, Normal geom.Vec
	Ground       motor.Ground
	Walls        int
}

func (st *stride) end() End {
	e := End{Feet: st.feet, Ground: st.ground, Walls: len(st.walls)}
	if st.ground != motor.Airborne {
		e.Normal = st.normal
	}
	return e
}

type audited struct {
	Form
	compare func(skimmed, whole End)
}

// AuditSkims has a figure make the whole stride beside each skim that succeeds.
func (f *Figure) AuditSkims(compare func(skimmed, whole End)) { f.Form = audited{f.Form, compare} }

func (a audited) skim(w *Walker, st *stride, move geom.Vec) bool {
	whole := w.cast(move).end()
	if !a.Form.skim(w, st, move) {
		return false
	}
	a.compare(st.end(), whole)
	return true
}
