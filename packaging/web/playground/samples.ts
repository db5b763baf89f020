// The texts that the page offers. The first is the one that it opens on.

export interface Sample {
  title: string;
  dialect: string;
  text: string;
}

export const SAMPLES: [Sample, ...Sample[]] = [
  {
    title: "An enum",
    dialect: "",
    text: `// Paste any fragment, or a whole class.
enum EGear
{
	G_Reverse<DisplayName=Reverse>,
	G_Low<DisplayName=Low gear>, // For hills
	G_Top<DisplayName=Top gear>,
};

var EGear Gear;
var float Ratios[EGear];

defaultproperties
{
	Gear=G_Low
	Ratios(G_Top)=0.8
}
`,
  },
  {
    title: "An enum with mistakes",
    dialect: "",
    text: `// One run reports every mistake.
var enum EDoor
{
	D_Shut
	D_Open = 5,
	D_Shut,
} Door;
`,
  },
  {
    title: "Traps in numbers",
    dialect: "ue3",
    text: `// A leading zero is not octal.
const Ten = 010;
// An int has 32 bits.
const AllBits = 0xFFFFFFFF;
const TooLarge = 3000000000;
// A float has about seven digits.
const Rounded = 16777217.0;

var byte Glow;
var int Count;
var float Rate;

defaultproperties
{
	Glow=300
	Count=2.9
	Rate=1/4
}
`,
  },
  {
    title: "Traps in strings and names",
    dialect: "ue2",
    text: `// Change the generation, and watch the values.
const TwoLines = "One\\nTwo";
const Folder = "C:\\Games\\Maps";
const Nothing = '';

var string Greeting;
var name Team;

defaultproperties
{
	Greeting=Hello there
	Team='Red'
}
`,
  },
  {
    title: "Traps in static arrays",
    dialect: "ue2",
    text: `const Slots = 3;

var int Ammo[Slots];
var bool bLoaded[2];

defaultproperties
{
	Ammo(1)=20
	Ammo(1)=25
	Ammo(3)=50
}
`,
  },
  {
    title: "Traps in dynamic arrays",
    dialect: "ue3",
    text: `// Change the generation, and watch the values.
var array<int> Waves;
var array<name> Maps;
var array<array<int> > Grid;

defaultproperties
{
	Waves(0)=5
	Waves(3)=20
	Maps=(Docks,Mine)
	Maps.Add(Tower)
}
`,
  },
  {
    title: "A whole class",
    dialect: "",
    text: `class Lamp extends Actor;

var() int Watts;

function Dim( Pawn User )
{
  local Lamp Spare;
if(Watts>10);
    Watts=Watts/2;
  Spare.Watts = 1;
}

defaultproperties
{
  Watts=60
}
`,
  },
];
