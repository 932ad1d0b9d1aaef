package speed

// Term names a coefficient. Each is a positive quantity with a physical meaning.
type Term int

// The terms. docs/method.md shows where they stand in the formulas.
const (
	// Generation: reading and unpacking weights.

	ReadWaste   Term = iota // extra time to read, as a share of the ideal
	ExpertWaste             // the same, added for scattered experts
	Unpack                  // operations to unpack and use a weight, or an element of a quantized cache
	UnpackFloat             // factors on Unpack, for the kernels that differ
	UnpackBFloat
	UnpackByte
	UnpackFP4
	UnpackTable
	UnpackKQuant
	UnpackLowKQuant
	UnpackCodebook

	// Generation: fixed costs, in seconds.

	TokenTime      // sampling, and starting the graph
	LaunchTime     // for each matrix
	SmallStepTime  // for each norm or bias
	ScanLayerTime  // more for each Mamba scan
	StateLayerTime // more for each other recurrent layer
	StatePasses    // passes over a recurrent state
	MixerTime      // for each mixing of several residual streams
	RoutingTime    // more for each layer of experts
	HopTime        // for each further card
	CrossingTime   // for each layer that visits the CPU

	// Generation: the context.

	AttendOps      // operations for each multiplication in attention
	AttendPlainOps // as AttendOps, without flash attention
	IndexPasses    // passes over the index keys of sparse attention

	// Generation: batches.

	SequenceTime   // seconds for each further conversation
	VectorTokenOps // operations for each weight and further token
	TileTokenOps   // matrix operations for each weight and token in a tile

	// Prefill: weights.

	MatrixOps     // time on the matrix units, over the ideal
	ShaderOps     // and on the shaders beside them
	MultiplyFloat // factors on both, for the kernels that differ
	MultiplyBFloat
	MultiplyByte
	MultiplyKQuant
	MultiplyWideKQuant // on top, for those that are not repacked
	MultiplyLowKQuant
	MultiplyCodebook
	TileTokens       // tokens' worth of work that a micro-batch wastes
	ExpertOps        // factor for experts
	ExpertTileTokens // tokens' worth of work that each expert wastes
	ActivationPasses // passes over the activations
	StateOps         // operations for each value of a recurrent state
	ScanOps          // the same, in a Mamba scan
	BatchLaunchTime  // seconds for each step of a micro-batch

	// Prefill: the context.

	ProductOps  // time of attention's multiplications, over the ideal
	SoftmaxOps  // operations for each score
	ScorePasses // passes over the scores without flash attention

	// Prefill: between devices.

	PipelineStall  // the odds that cards wait for each other
	ReduceTime     // seconds for each further card, whenever a tensor split sums its parts
	ReduceByteTime // and for each byte of a sum, beside its time on the link
	LinkTime       // time to cross PCIe, over the ideal
	HopTokenTime   // seconds for a token to reach the next card

	// The device.

	EfficiencyCore // what an efficiency core adds to full cores, as a share of one
	ThreadWait     // what each core adds to a fixed cost, as a share of it
	CoreReadTime   // seconds for one core to draw a byte from RAM
	CoreThrottle   // how few watts for each core lower the clock, as an exponent
	ThreadExcess   // what a second thread on every core adds to a fixed cost
	GuessedRAM     // extra time to read where the RAM is only assumed, as a share
	TokenPace      // factor on all that a token costs beyond its ideal
	TokenThrottle  // how a low power limit slows generation, as an exponent
	PromptThrottle // and prefill

	TermCount
)

//go:generate go run golang.org/x/tools/cmd/stringer@v0.38.0 -type Term,Doubt -output names_generated.go
