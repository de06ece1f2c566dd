package main

// These types are the part of the scene format that the benchmark uses.
type (
	vec   = [3]float64
	scene struct {
		Version int     `json:"version"`
		Voxels  *voxels `json:"voxels,omitempty"`
		Nodes   []node  `json:"nodes"`
		Script  []entry `json:"script,omitempty"`
	}
	voxels struct {
		Size   float64          `json:"size,omitempty"`
		Blocks map[string]block `json:"blocks"`
		Fills  []fill           `json:"fills"`
	}
	block struct {
		Shape string `json:"shape"`
	}
	fill struct {
		Block string `json:"block"`
		From  [3]int `json:"from"`
		To    [3]int `json:"to"`
	}
	node struct {
		Name       string      `json:"name,omitempty"`
		Position   vec         `json:"position"`
		Rotation   vec         `json:"rotation,omitzero"`
		Shape      *shape      `json:"shape,omitempty"`
		Body       *body       `json:"body,omitempty"`
		Controller *controller `json:"controller,omitempty"`
	}
	shape struct {
		Type      string   `json:"type"`
		Size      vec      `json:"size,omitzero"`
		Radius    float64  `json:"radius,omitempty"`
		Height    float64  `json:"height,omitempty"`
		Vertices  []vec    `json:"vertices,omitempty"`
		Triangles [][3]int `json:"triangles,omitempty"`
	}
	body struct {
		Type string  `json:"type"`
		Mass float64 `json:"mass,omitempty"`
		Spin vec     `json:"spin,omitzero"`
	}
	controller struct {
		Type       string  `json:"type"`
		StepHeight float64 `json:"stepHeight,omitempty"`
		Cast       string  `json:"cast,omitempty"`
	}
	entry struct {
		At       float64 `json:"at"`
		Node     string  `json:"node"`
		Move     vec     `json:"move,omitzero"`
		Jump     bool    `json:"jump,omitempty"`
		Velocity vec     `json:"velocity,omitzero"`
		Remove   bool    `json:"remove,omitempty"`
	}
)
