package scenedoc

// Look holds the top-level keys that only change the picture.
type Look struct {
	Sky     Sky     `key:"sky" doc:"What is seen behind everything."`
	Fog     Fog     `key:"fog" doc:"Fades distant things into the colour of the sky's horizon."`
	Sun     Sun     `key:"sun" doc:"Light from one direction."`
	Ambient Ambient `key:"ambient" doc:"Light from all round."`
}

// Sky is a gradient with clouds or stars.
type Sky struct {
	place
	Top     Color   `key:"top" def:"\"#3f86dc\"" doc:"The colour straight up."`
	Horizon Color   `key:"horizon" def:"\"#cfe6f7\"" doc:"The colour at and below the horizon, and of the fog."`
	Clouds  float64 `key:"clouds" def:"0.4" range:"0,1" doc:"0 is a clear sky, 1 an overcast one."`
	Stars   bool    `key:"stars" def:"false" doc:"Scatters stars all round."`
}

// Fog says how far one can see.
type Fog struct {
	place
	Near float64 `key:"near" def:"60" range:"0,1e6" doc:"Where it begins, in m from the eye. At or past far, there is no fog."`
	Far  float64 `key:"far" def:"220" range:"1,1e6" doc:"Where it hides everything, in m from the eye. Nothing further is drawn."`
}

// Sun is a directional light, and a disc in the sky.
type Sun struct {
	place
	Direction Vec     `key:"direction" def:"[0.5,0.8,0.35]" range:"-1e6,1e6" doc:"Toward the sun, of any length. [0,0,0] is straight up."`
	Color     Color   `key:"color" def:"\"#fff0d2\"" doc:"The light's colour."`
	Intensity float64 `key:"intensity" def:"0.55" range:"0,10" doc:"Multiplies the colour. 0 takes the sun away."`
}

// Ambient is light that reaches every face.
type Ambient struct {
	place
	Color     Color   `key:"color" def:"\"#e4ecff\"" doc:"The light's colour."`
	Intensity float64 `key:"intensity" def:"0.68" range:"0,10" doc:"Multiplies the colour."`
}

// NodeLook holds a node's keys that only change the picture.
type NodeLook struct {
	Color   Color    `key:"color" doc:"The shape's or the character's colour, as \"#rrggbb\". It tints a texture or a model."`
	Texture string   `key:"texture" words:"grass|lawn|dirt|stone|cobble|sand|planks|log|brick|ice|metal|leaves|conveyor|crate|ladder|water|glass|tiles|hazard" doc:"A built-in texture for the shape, repeated each metre. \"crate\" is fitted to a box, and \"lawn\" is grass with no dirt at its sides."`
	Opacity *float64 `key:"opacity" range:"0,1" doc:"1 is solid and 0 is not drawn. Left out, 0.6 for water, 0 for a trigger and 1 for the rest."`
	Glow    bool     `key:"glow" def:"false" doc:"Shows the shape in its full colour, whatever the light."`
	Hidden  bool     `key:"hidden" def:"false" doc:"Draws nothing of the node or its children. They still collide."`
	Light   *Light   `key:"light" doc:"A lamp at the node. The eight nearest to the eye shine."`
	Label   string   `key:"label" doc:"Text that floats at the node. Lines after the first show only when it is near and ahead."`
	Station *Station `key:"station" doc:"Makes the node a stop on the demo's tour, named by its label's first line or else its name."`
}

// Light is a point light.
type Light struct {
	place
	Color     Color   `key:"color" def:"\"#ffffff\"" doc:"The light's colour."`
	Intensity float64 `key:"intensity" def:"1" range:"0,100" doc:"Multiplies the colour."`
	Range     float64 `key:"range" def:"8" range:"0.01,1e6" doc:"Where it has faded to a tenth, in m."`
}

// Station is where a visitor to a node stands.
type Station struct {
	place
	Position Vec     `key:"position" def:"[0,0,0]" range:"-1e6,1e6" doc:"Where the player's feet go, in m, in this node's own frame."`
	Yaw      float64 `key:"yaw" def:"0" range:"-1e6,1e6" doc:"The camera's yaw there, in degrees."`
}

// BlockLook holds a block's keys that only change the picture.
type BlockLook struct {
	Color   Color        `key:"color" doc:"As \"#rrggbb\". It tints a texture."`
	Texture string       `key:"texture" words:"grass|lawn|dirt|stone|cobble|sand|planks|log|brick|ice|metal|leaves|conveyor|crate|ladder|water|glass|tiles|hazard" doc:"A built-in texture."`
	Opacity float64      `key:"opacity" def:"1" range:"0,1" doc:"1 is solid, 0 invisible. Water that is left at 1 is drawn at 0.6."`
	Images  *BlockImages `key:"images" doc:"The block's own pictures in place of a texture: one file, or one each for sides, top and bottom."`
	Glow    bool         `key:"glow" def:"false" doc:"Shows the block at full brightness, whatever the light."`
}
