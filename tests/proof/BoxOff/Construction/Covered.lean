import BoxOff.Construction.Queue

/-! The covered board in three colors. -/
namespace BoxOff

/-- The number of columns or rows that the stones need. -/
def extent (coordinate : Stone → Nat) (board : List Stone) : Nat :=
  board.foldr (fun s most => max (coordinate s + 1) most) 0

def stretch (s : Stone) : Stone := ⟨s.x, 2 * s.y, s.color⟩

/-- A stone of one color on each cell of a rectangle that the board leaves empty. -/
def filling (color width height : Nat) (board : List Stone) : List Stone :=
  (List.range height).flatMap fun y =>
    let taken := (board.filter (·.y = y)).map (·.x)
    ((List.range width).filter (· ∉ taken)).map fun x => ⟨x, y, color⟩

/-- Doubles the rows, adds a column, and fills every empty cell. -/
def fill (color : Nat) (board : List Stone) : List Stone :=
  let stretched := board.map stretch
  filling color (extent (·.x) board + 1) (2 * extent (·.y) board) stretched ++ stretched

/-- The board of `boxoff reduce --construction queue --fill`. -/
def covered (f : Formula) : List Stone := fill 2 (queue 2 f)

end BoxOff
