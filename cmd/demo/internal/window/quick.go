package window

func (g *game) quickSave() {
	path, err := g.session.QuickSave()
	if g.complain(err); err == nil {
		g.announce("Saved the game in " + path + ". F7 loads it")
	}
}

func (g *game) quickLoad() {
	keptIn, err := g.session.QuickLoad()
	if keptIn != "" {
		g.announce("Loaded the quick save. What was unsaved before is kept in " + keptIn)
	} else if err == nil {
		g.say("Loaded the quick save")
	}
	if g.complain(err); err == nil {
		g.failure = nil
	}
}
