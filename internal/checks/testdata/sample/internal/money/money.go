package money

type Price struct{ Cents int }

// Double is twice the price.
func (p Price) Double() int { return 2 * p.Cents }

func Unlisted() {}
