package scenedoc

// Entry is one line of a script. Its actions apply in the order of the fields.
type Entry struct {
	place
	At   float64 `key:"at" need:"yes" range:"0,1e9" doc:"Its time, in s. It applies just before the first tick that starts at or after that."`
	Node string  `key:"node" doc:"The name of the node to act on. Left out, the character that the camera follows."`

	Restore *string `key:"restore" doc:"Goes back to the snapshot of this name. The script's clock runs on."`

	Controller *Controller  `key:"controller" doc:"Changes a character's type or settings. Those left out stay as they are."`
	BodyType   *string      `key:"bodyType" words:"kinematic|dynamic" doc:"Changes a moving body's type. Becoming kinematic stops it."`
	Layer      *LayerChange `key:"layer" doc:"Changes a moving body's layer, and those that it ignores."`
	Teleport   *Vec         `key:"teleport" range:"-1e7,1e7" doc:"Puts a character or a moving body at this place in the world, at rest."`
	Face       *Vec         `key:"face" range:"-1e6,1e6" doc:"Turns a character at once, so that its +Z points in this world direction."`
	TurnToward *Vec         `key:"turnToward" range:"-1e6,1e6" doc:"A world direction that a character turns to at its turnSpeed, wherever it walks. Held until [0, 0, 0]."`
	Move       *Vec         `key:"move" range:"-1e6,1e6" doc:"The world direction to move in, held until changed. Its length, up to 1, scales top speed."`
	GoTo       *Destination `key:"goTo" doc:"Sends a character on its own way to a point, or after the character of that name. A move ends it."`
	Call       *bool        `key:"call" doc:"With true, the wanderers that use paths follow this character, until false."`
	Jump       *bool        `key:"jump" doc:"Each true is a new press, held until false."`
	Crouch     *bool        `key:"crouch" doc:"Held until changed."`
	Sprint     *bool        `key:"sprint" doc:"Held until changed."`
	Fly        *bool        `key:"fly" doc:"Flying that still collides, held until changed."`
	Drive      *Drive       `key:"drive" doc:"Takes over a character's velocity for a time, as for a dash."`
	Velocity   *Vec         `key:"velocity" range:"-1e4,1e4" doc:"A kinematic or dynamic body's new velocity, in m/s."`
	Spin       *Vec         `key:"spin" range:"-1e5,1e5" doc:"A kinematic or dynamic body's new spin, in degrees/s."`
	MoveTo     *MoveTo      `key:"moveTo" doc:"Sends a kinematic body to a place in the world, and stops it there."`
	Motor      *Motor       `key:"motor" doc:"Changes the motor of the node's hinge or slider."`
	Impulse    *Vec         `key:"impulse" range:"-1e9,1e9" doc:"In N·s, once, on a character or a dynamic body."`
	Force      *Vec         `key:"force" range:"-1e9,1e9" doc:"In N, on a character or a dynamic body, held until changed."`
	Remove     bool         `key:"remove" def:"false" doc:"Takes the node and its children out of the scene."`

	Fill     *Fill       `key:"fill" doc:"Sets a box of voxels."`
	Load     *Region     `key:"load" doc:"Marks a region of voxels as loaded."`
	Unload   *Region     `key:"unload" doc:"Marks a region of voxels as not loaded."`
	Blast    *Blast      `key:"blast" doc:"Pushes characters and dynamic bodies away from a point."`
	Look     *[2]float64 `key:"look" range:"-1e6,1e6" doc:"The camera's yaw and pitch, in degrees."`
	Distance *float64    `key:"distance" range:"0,1000" doc:"The camera's distance, in m."`
	Ray      *Ray        `key:"ray" doc:"Reports the nearest hit as a ray event."`
	Sweep    *Sweep      `key:"sweep" doc:"Reports the first hit of a moving shape as a sweep event."`
	Snapshot *string     `key:"snapshot" doc:"Keeps the whole simulation under this name."`
}

// Destination is a point or a character.
type Destination struct {
	place
	Position *Vec   `key:"position" short:"list" range:"-1e7,1e7" doc:"The point to stop at, in m."`
	Node     string `key:"node" short:"yes" doc:"The name of the character to follow."`
}

// Drive is a move that owns a character's velocity.
type Drive struct {
	place
	Velocity Vec     `key:"velocity" def:"[0,0,0]" range:"-1e4,1e4" doc:"Over its ground, in m/s along the world's axes."`
	Seconds  float64 `key:"seconds" need:"yes" range:"0,1e4" doc:"How long it lasts. 0 only ends the drive before."`
	Gravity  bool    `key:"gravity" def:"true" doc:"With false, the upward part of velocity counts too, and the character does not fall."`
}

// Blast is a radial impulse.
type Blast struct {
	place
	Center  Vec     `key:"center" need:"yes" range:"-1e7,1e7" doc:"Where it goes off, in m."`
	Radius  float64 `key:"radius" def:"5" range:"(0,1e4" doc:"Where it has faded to nothing, in m."`
	Impulse float64 `key:"impulse" def:"500" range:"0,1e9" doc:"At the centre, in N·s."`
}

// Ray is a segment to test.
type Ray struct {
	place
	From Vec `key:"from" need:"yes" range:"-1e7,1e7" doc:"Its start, in m."`
	To   Vec `key:"to" need:"yes" range:"-1e7,1e7" doc:"Its end, in m."`
}

// Sweep is a convex shape to move and test.
type Sweep struct {
	place
	Shape    *Shape `key:"shape" need:"yes" doc:"Any shape but a mesh."`
	From     Vec    `key:"from" need:"yes" range:"-1e7,1e7" doc:"Where its centre starts, in m."`
	To       Vec    `key:"to" need:"yes" range:"-1e7,1e7" doc:"Where its centre ends, in m."`
	Rotation Vec    `key:"rotation" def:"[0,0,0]" range:"-1e6,1e6" doc:"Degrees about X, then Y, then Z."`
}

// MoveTo is where a kinematic body is to go.
type MoveTo struct {
	place
	Position Vec     `key:"position" need:"yes" range:"-1e7,1e7" doc:"In m, in the world."`
	Rotation *Vec    `key:"rotation" range:"-1e6,1e6" doc:"Degrees about the world's X, then Y, then Z. Left out, it does not turn."`
	Seconds  float64 `key:"seconds" def:"0" range:"0,1e5" doc:"How long it takes. 0 is one tick."`
}

// LayerChange is a body's new layers.
type LayerChange struct {
	place
	Name    string   `key:"name" short:"yes" def:"\"default\"" doc:"The name of its collision layer."`
	Ignores []string `key:"ignores" most:"64" doc:"Layers that it passes through. Left out, none."`
}
