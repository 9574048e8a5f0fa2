import BoxOff.Statement

/-! Facts about the game that need no construction. -/
namespace BoxOff
open List

theorem Stone.eq_iff {a b : Stone} : a = b ↔ a.x = b.x ∧ a.y = b.y ∧ a.color = b.color := by
  cases a; cases b; simp

theorem InBox.trans {a b c s} (outer : InBox a b c) (inner : InBox a c s) : InBox a b s := by
  simp only [InBox] at *
  omega

theorem Solvable.perm {board board'} (h : Solvable board) (p : board ~ board') :
    Solvable board' := by
  cases h with
  | cleared => exact p.nil_eq ▸ .cleared
  | move a b perm same empty rest => exact .move a b (p.symm.trans perm) same empty rest

theorem Solvable.even {board} (h : Solvable board) : board.length % 2 = 0 := by
  induction h with
  | cleared => rfl
  | move a b perm _ _ _ ih => rw [perm.length_eq, length_cons, length_cons]; omega

/-- Taking every stone of one color away can only help the player. -/
theorem Solvable.without {board} (h : Solvable board) (color : Nat) :
    Solvable (board.filter (·.color ≠ color)) := by
  induction h with
  | cleared => exact .cleared
  | move a b perm same empty _ ih =>
    refine Solvable.perm ?_ (perm.filter _).symm
    by_cases gone : b.color = color
    · simpa [same, gone] using ih
    · exact .move a b (.of_eq (by simp [same, gone])) same
        (fun s hs => empty s (mem_filter.1 hs).1) ih

/-- Stones may be shifted, if that brings none into a box that it was not in. -/
theorem Solvable.map {board} (h : Solvable board) (g : Stone → Stone)
    (colors : ∀ s, (g s).color = s.color)
    (boxes : ∀ a ∈ board, ∀ b ∈ board, ∀ s ∈ board, InBox (g a) (g b) (g s) → InBox a b s) :
    Solvable (board.map g) := by
  induction h with
  | cleared => exact .cleared
  | move a b perm same empty _ ih =>
    have ⟨ha, hb, kept⟩ := (cons_subset.1 perm.symm.subset).imp_right cons_subset.1
    exact .move (g a) (g b) (perm.map g) (by simpa [colors])
      (forall_mem_map.2 fun s hs box => empty s hs (boxes a ha b hb s (kept hs) box))
      (ih fun a ha b hb s hs => boxes a (kept ha) b (kept hb) s (kept hs))

instance (a b s) : Decidable (InBox a b s) := inferInstanceAs (Decidable (_ ∧ _))

/-- The board after a move, if the move is legal. The tie compares this with the referee. -/
def play (board : List Stone) (a b : Stone) : Option (List Stone) :=
  let rest := (board.erase a).erase b
  if a ∈ board ∧ b ∈ board.erase a ∧ a.color = b.color ∧ ∀ s ∈ rest, ¬ InBox a b s then some rest
  else none

/-- `play` accepts exactly the moves of `Solvable`. -/
theorem play_iff {board a b rest} : (∃ after, play board a b = some after ∧ after ~ rest) ↔
    board ~ a :: b :: rest ∧ a.color = b.color ∧ ∀ s ∈ rest, ¬ InBox a b s := by
  have removed : board ~ a :: b :: rest ↔
      a ∈ board ∧ b ∈ board.erase a ∧ (board.erase a).erase b ~ rest := by
    rw [perm_comm, cons_perm_iff_perm_erase, cons_perm_iff_perm_erase, perm_comm]
  simp only [play, Option.ite_none_right_eq_some, Option.some.injEq, removed]
  constructor
  · rintro ⟨_, ⟨⟨ha, hb, same, empty⟩, rfl⟩, p⟩
    exact ⟨⟨ha, hb, p⟩, same, fun s hs => empty s (p.symm.subset hs)⟩
  · rintro ⟨⟨ha, hb, p⟩, same, empty⟩
    exact ⟨_, ⟨⟨ha, hb, same, fun s hs => empty s (p.subset hs)⟩, rfl⟩, p⟩

end BoxOff
