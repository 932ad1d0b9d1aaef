package report

// MachineColors tell compared machines apart, in the window and in pictures. Each
// is RGBA, on a light ground and on a dark one. A name always stands beside them.
var MachineColors = [...][2]uint32{
	{0x4a55d2ff, 0x8f9affff},
	{0x0b8f7aff, 0x45cdb4ff},
	{0xd9730dff, 0xf5a352ff},
	{0xc2408fff, 0xf08ac6ff},
	{0x7f9416ff, 0xc3d95cff},
	{0x2b9be0ff, 0x6cc5ffff},
}
