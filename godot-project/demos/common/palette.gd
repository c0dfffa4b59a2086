class_name DemoPalette
## The demos' colours, for what scripts draw. The theme and the pictures use the same ones.

const CREAM := Color("fff6e8")
## Whatever can be jumped through from below.
const AMBER := Color("ffc45e")
## Whatever moves on its own.
const SKY := Color("7fd4ff")
## Whatever is solid.
const STONE := Color("3d3d70")
const SLATE := Color("a9b0d6")
const GRASS := Color("6fe0b0")
const CORAL := Color("ff6b6b")
