import BoxOff.Lemmas.Dealt.Debt

/-! A solution of the dealt board satisfies the formula. -/
namespace BoxOff
namespace Dealt.Table
variable (t : Table)

/-- Any solution decodes to a satisfying assignment: variable `x` is false exactly if the two stones
in column 5 of the first slot of round `2x + 1` take each other. -/
theorem decodes (pos : 1 ≤ t.n) (sol : Solution t.width t.color) :
    ∃ value, t.Satisfies value ∧ ∀ x,
      let column := t.start + 34 * (x * (4 * t.m + 7) + (2 * t.m + 4)) + 5
      value x = false ↔ sol.Takes column 0 column 1 :=
  have ⟨d, borrows⟩ := Draws.of_solution t ⟨sol, Draws.combed t pos⟩
  ⟨d.value, d.satisfies pos, fun x => by simp [Draws.value, borrows, Draws.round_odd]⟩

/-- If a table's board can be cleared, some assignment makes all its clauses true. -/
theorem sound (pos : 1 ≤ t.n) (h : Solvable (twoRows t.width t.color)) :
    ∃ value, t.Satisfies value :=
  (Solution.of_solvable h).elim fun sol => (t.decodes pos sol).imp fun _ => And.left

end Dealt.Table

open Dealt in
/-- If a formula's board in two colors can be cleared, the formula is satisfiable. -/
theorem dealt_sound (f : Formula) (h : Solvable (dealt 2 f)) : Satisfiable f :=
  (satisfiable_iff f).2 ((table f).sound (table_pos f) (dealt_two f ▸ h))

end BoxOff
