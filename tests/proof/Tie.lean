import BoxOff.Construction.Covered
import BoxOff.Construction.Dealt
import BoxOff.Lemmas.Rules

/-! Runs the definitions for `tests/tie.rs`. It answers each line of standard input with lines of
numbers, and then an empty line. A stone is three numbers: x, y and color.

* `queue K CLAUSES`, `covered CLAUSES` and `dealt K CLAUSES`, with clauses as in DIMACS: a line for
  each stone.
* `play STONES`: a line for each legal move, with its two stones and then those that remain.
-/
open BoxOff

def parseFormula (words : List String) : Formula :=
  ((words.map String.toInt!).splitOn 0).dropLast.map (·.map fun l => (l.natAbs, decide (0 < l)))

def parseStones : List String → List Stone
  | x :: y :: color :: rest => ⟨x.toNat!, y.toNat!, color.toNat!⟩ :: parseStones rest
  | _ => []

def showStone (s : Stone) : String := s!"{s.x} {s.y} {s.color} "

def main : IO Unit := do
  let input ← IO.getStdin
  let output ← IO.getStdout
  repeat
    match (← input.getLine).trimAscii.copy.splitOn " " with
    | [""] => break
    | "queue" :: k :: clauses =>
      for s in queue k.toNat! (parseFormula clauses) do output.putStrLn (showStone s)
    | "covered" :: clauses =>
      for s in covered (parseFormula clauses) do output.putStrLn (showStone s)
    | "dealt" :: k :: clauses =>
      for s in dealt k.toNat! (parseFormula clauses) do output.putStrLn (showStone s)
    | "play" :: stones =>
      let board := parseStones stones
      for a in board do
        for b in board do
          if let some rest := play board a b then
            output.putStrLn (String.join ((a :: b :: rest).map showStone))
    | words => throw (.userError s!"not a request: {words}")
    output.putStrLn ""
    output.flush
