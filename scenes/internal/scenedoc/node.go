package scenedoc

// Node is one thing in the scene. Nodes that come from one prefab or one set
// of copies share what their pointers point to.
type Node struct {
	place
	Name       string      `key:"name" doc:"Unique where given. Scripts, joints, the camera and the trace use it."`
	Prefab     string      `key:"prefab" doc:"The prefab to start from. This node's keys override it, object by object."`
	Copies     *Copies     `key:"copies" doc:"Repeats the node on a grid. Copies are named NAME-1, NAME-2 and so on."`
	Position   Vec         `key:"position" def:"[0,0,0]" range:"-1e7,1e7" doc:"In m, relative to the parent. For a character, its feet."`
	Rotation   Vec         `key:"rotation" def:"[0,0,0]" range:"-1e6,1e6" doc:"Degrees about the parent's X, then Y, then Z."`
	Scale      Vec         `key:"scale" def:"[1,1,1]" range:"-1e6,1e6" doc:"A factor for each axis. Negative mirrors; 0 is refused."`
	Shape      *Shape      `key:"shape" doc:"What is drawn and collides. With no body and no zone it is static."`
	Voxels     *Voxels     `key:"voxels" doc:"A grid of blocks in this node's frame. It moves with a kinematic body on or above the node."`
	Body       *Body       `key:"body" doc:"How the shape moves."`
	Surface    *Surface    `key:"surface" doc:"What a character feels on the shape."`
	Zone       *Zone       `key:"zone" doc:"Makes the shape a volume that stops nothing."`
	Path       *BodyPath   `key:"path" doc:"A loop for a kinematic body to follow."`
	Joint      *Joint      `key:"joint" doc:"Ties a dynamic body to another body or to the world."`
	Controller *Controller `key:"controller" doc:"Makes the node a character."`
	Wander     *Wander     `key:"wander" doc:"Makes a character stroll about by itself."`
	Layer      string      `key:"layer" def:"\"default\"" doc:"The name of its collision layer."`
	Ignores    []string    `key:"ignores" most:"64" doc:"Layers that it passes through. Either side's list is enough."`
	Model      *Model      `key:"model" doc:"A glTF or OBJ model that is drawn and does not collide. A character wears it."`
	NodeLook
	Children []Node `key:"children" most:"500000" doc:"Nodes that are placed relative to this one."`

	borrowed bool // its children are a prefab's
	shared   bool // its text stands for other nodes too
	retyped  bool // the script changes its body's type
}

// Prefab is a named node that other nodes start from.
type Prefab struct {
	Name string
	Node Node
}

// Copies repeats a node on a grid that starts at its position.
type Copies struct {
	place
	Count  [3]int  `key:"count" need:"yes" range:"1,500000" doc:"How many along X, Y and Z."`
	Step   Vec     `key:"step" def:"[1,1,1]" range:"-1e6,1e6" doc:"From one copy to the next along X, Y and Z, in m."`
	Jitter Vec     `key:"jitter" def:"[0,0,0]" range:"0,1e6" doc:"Each copy is moved at random by up to this much either way, in m."`
	Turn   float64 `key:"turn" def:"0" range:"0,180" doc:"Each copy is turned about Y at random by up to this much either way, in degrees."`
	Seed   int     `key:"seed" def:"0" range:"0,2147483647" doc:"Picks the random numbers. The same seed gives the same places."`
}

// Shape is a solid, centred on its node, or a triangle mesh.
type Shape struct {
	place
	Type      string      `key:"type" def:"\"box\"" words:"box|sphere|capsule|cylinder|hull|mesh" doc:"The kind of shape."`
	Size      Vec         `key:"size" only:"box" def:"[1,1,1]" range:"(0,1e6" doc:"The full size, in m."`
	Radius    float64     `key:"radius" only:"sphere|capsule|cylinder" def:"0.5" range:"(0,1e6" doc:"In m."`
	Height    float64     `key:"height" only:"capsule|cylinder" def:"2" range:"(0,1e6" doc:"The full height along Y, in m."`
	Vertices  []Vec       `key:"vertices" only:"hull|mesh" range:"-1e7,1e7" most:"24000000" doc:"Points, in m."`
	Triangles [][3]uint32 `key:"triangles" only:"mesh" range:"0,23999999" most:"8000000" doc:"Indices into vertices, counter-clockwise from outside."`
	File      Path        `key:"file" only:"mesh" doc:"A .glb, .gltf or .obj file, in place of vertices and triangles."`
}

// Body says how a shape moves.
type Body struct {
	place
	Type        string  `key:"type" def:"\"static\"" words:"static|dynamic|kinematic" doc:"Static stays, dynamic falls and is pushed, kinematic moves as it is told."`
	Mass        float64 `key:"mass" def:"1" range:"0.001,1e9" doc:"Of a dynamic body, in kg."`
	Friction    float64 `key:"friction" def:"0.5" range:"0,100" doc:"Against other bodies. Characters feel surface.grip instead."`
	Restitution float64 `key:"restitution" def:"0" range:"0,1" doc:"The share of speed that a bounce gives back."`
	Velocity    Vec     `key:"velocity" def:"[0,0,0]" range:"-1e4,1e4" doc:"In m/s. A kinematic body keeps it; a dynamic one starts with it."`
	Spin        Vec     `key:"spin" def:"[0,0,0]" range:"-1e5,1e5" doc:"Degrees/s about the world's axes, kept or started with as velocity is."`
}

// Surface is what a character feels underfoot.
type Surface struct {
	place
	Grip     float64 `key:"grip" def:"1" range:"0,100" doc:"Multiplies acceleration, drag and the braking rate. Ice is about 0.1."`
	Slide    float64 `key:"slide" def:"0" range:"0,1" doc:"The share of gravity that pulls a character down it where it slopes. A slide has 1, and little grip."`
	Velocity Vec     `key:"velocity" def:"[0,0,0]" range:"-1000,1000" doc:"A conveyor's speed, in m/s along the world's axes."`
}

// Zone turns a shape or a block into a volume.
type Zone struct {
	place
	Type   string `key:"type" short:"yes" def:"\"trigger\"" words:"trigger|ladder|water" doc:"A trigger only sends events, a ladder is climbed, water is swum in."`
	Bodies bool   `key:"bodies" def:"false" doc:"Dynamic bodies enter and leave it too, and float if it is water. Not for a block."`
}

// BodyPath is a loop for a kinematic body.
type BodyPath struct {
	place
	Points []Vec   `key:"points" need:"yes" range:"-1e7,1e7" most:"100000" doc:"Two or more places, in m, relative to the parent as position is. After the last comes the first."`
	Speed  float64 `key:"speed" def:"1" range:"(0,1000" doc:"In m/s."`
	Pause  float64 `key:"pause" def:"0" range:"0,1e6" doc:"The wait at each point, in s."`

	// Offset is to be added to the points: a copy's path moves with the copy.
	Offset Vec
}

// Controller holds a character's type and settings.
type Controller struct {
	place
	Type         string  `key:"type" words:"capsule|box" doc:"A capsule is a rigid body on a ray; a box moves by four box-casts. A node must give it."`
	Height       float64 `key:"height" def:"1.8" range:"0.01,1000" doc:"Feet to head, in m."`
	Width        float64 `key:"width" def:"0.6" range:"0.01,1000" doc:"The capsule's diameter or the box's side, in m."`
	Mass         float64 `key:"mass" def:"80" range:"0.001,1e9" doc:"In kg."`
	MaxSpeed     float64 `key:"maxSpeed" def:"5" range:"0,1000" doc:"Top walking speed, in m/s."`
	Acceleration float64 `key:"acceleration" def:"40" range:"0,1e6" doc:"From rest, in m/s²."`
	Braking      float64 `key:"braking" def:"0.05" range:"0,1" doc:"The share of speed lost in each 1/60 s on the ground with no move."`
	AirControl   float64 `key:"airControl" def:"0.5" range:"0,100" doc:"Multiplies acceleration and drag in the air."`
	StepHeight   float64 `key:"stepHeight" def:"0.4" range:"0,1000" doc:"The highest ledge walked onto and the deepest drop followed, in m. Under height."`
	MaxSlope     float64 `key:"maxSlope" def:"50" range:"0,90" doc:"The steepest ground to stand on, in degrees."`
	JumpHeight   float64 `key:"jumpHeight" def:"1.2" range:"0,1e4" doc:"How far each jump rises, in m."`
	Jumps        int     `key:"jumps" def:"1" range:"0,1e6" doc:"Jumps between landings."`
	CoyoteTime   float64 `key:"coyoteTime" def:"0.1" range:"0,1000" doc:"How long after walking off a ledge a jump still counts as from the ground, in s."`
	JumpBuffer   float64 `key:"jumpBuffer" def:"0.1" range:"0,1000" doc:"How long a press waits for the landing, in s."`
	CrouchHeight float64 `key:"crouchHeight" def:"1.2" range:"0.01,1000" doc:"Feet to head while crouching, in m. Capped at height."`
	EdgeGuard    bool    `key:"edgeGuard" def:"false" doc:"Keeps a crouching character from walking off a drop deeper than stepHeight."`
	Cast         string  `key:"cast" def:"\"exact\"" words:"exact|bisect" doc:"How a box finds its way: swept, or by halving to 1 mm. A capsule ignores it."`
	SprintFactor float64 `key:"sprintFactor" def:"1.6" range:"0,100" doc:"Multiplies maxSpeed while sprinting."`
	ClimbSpeed   float64 `key:"climbSpeed" def:"3" range:"0,1000" doc:"On ladders, in m/s."`
	SwimSpeed    float64 `key:"swimSpeed" def:"3" range:"0,1000" doc:"In water, in m/s."`
	TurnSpeed    float64 `key:"turnSpeed" def:"720" range:"0,1e6" doc:"How fast the node turns toward where it walks, in degrees/s. 0 leaves it to the game."`
	MantleHeight float64 `key:"mantleHeight" def:"0" range:"0,1000" doc:"In the air, it climbs onto a ledge that it presses toward, up to this far above its feet, in m."`
	Hang         bool    `key:"hang" def:"false" doc:"It hangs from a high ledge, until a jump climbs up or a crouch lets go."`
	Shove        float64 `key:"shove" def:"0" range:"0,1e12" doc:"The force with which it pushes other characters that are in its way, in N."`
	Unstandable  bool    `key:"unstandable" def:"false" doc:"Other characters slide off its head."`

	Gravity       *Vec           `key:"gravity" range:"-1e4,1e4" doc:"A capsule's own gravity, in m/s², in place of the scene's."`
	GravityCenter *GravityCenter `key:"gravityCenter" doc:"Pulls a capsule toward a point, as on a small planet."`
}

// GravityCenter is a point that pulls a capsule.
type GravityCenter struct {
	place
	Position Vec     `key:"position" def:"[0,0,0]" range:"-1e7,1e7" doc:"In m, in world space."`
	Strength float64 `key:"strength" def:"9.81" range:"(0,1e4" doc:"In m/s², at any distance."`
}

// Wander makes a character stroll about its starting place.
type Wander struct {
	place
	Radius   float64 `key:"radius" def:"8" range:"(0,1e6" doc:"It heads for places within this distance of its start, in m."`
	Pace     float64 `key:"pace" def:"0.5" range:"(0,1" doc:"The share of maxSpeed that it walks at."`
	Interval float64 `key:"interval" def:"2" range:"0.1,1e4" doc:"The time between changes of direction, in s."`
	Rest     float64 `key:"rest" def:"0.2" range:"0,1" doc:"The chance that it stands still for an interval."`
	Jump     float64 `key:"jump" def:"0.1" range:"0,1" doc:"The chance that it jumps in an interval."`
	Paths    bool    `key:"paths" def:"false" doc:"It finds its way to each place and round other characters, and answers a call. Otherwise it heads straight there."`
	Seed     int     `key:"seed" def:"0" range:"0,2147483647" doc:"Picks the random numbers. Characters with one seed still go their own ways."`
}

// Model is a file that is drawn at a node.
type Model struct {
	place
	File     Path    `key:"file" need:"yes" short:"yes" doc:"A .glb, .gltf or .obj file."`
	Scale    float64 `key:"scale" def:"0" range:"0,1e6" doc:"A size factor. 0 fits a character's model to its height, and leaves any other as it is."`
	Rotation Vec     `key:"rotation" def:"[0,0,0]" range:"-1e6,1e6" doc:"Degrees about X, then Y, then Z. A character's model has to face +Z."`
	Clips    Clips   `key:"clips" doc:"The animation to play in each state. One that is left out is guessed from the clips' names."`
}

// Clips names a model's animation for each state of a character.
type Clips struct {
	place
	Idle   string `key:"idle" doc:"Standing still."`
	Walk   string `key:"walk" doc:"Moving slowly."`
	Run    string `key:"run" doc:"Moving fast."`
	Jump   string `key:"jump" doc:"Rising."`
	Fall   string `key:"fall" doc:"Falling."`
	Crouch string `key:"crouch" doc:"Crouching."`
	Climb  string `key:"climb" doc:"On a ladder."`
	Swim   string `key:"swim" doc:"In water."`
	Hang   string `key:"hang" doc:"Hanging from a ledge."`
	Mantle string `key:"mantle" doc:"Climbing onto a ledge."`
}
