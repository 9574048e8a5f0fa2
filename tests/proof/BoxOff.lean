import BoxOff.Claims
import BoxOff.Lemmas.Board
import BoxOff.Lemmas.Dealt.Colors
import BoxOff.Lemmas.Dealt.Play
import BoxOff.Lemmas.Dealt.Sound
import BoxOff.Lemmas.Fill

/-! The theorems. To know what they say, read `BoxOff/Statement.lean`, the files in
`BoxOff/Construction`, and `BoxOff/Claims.lean`. Lean checks the rest. -/
namespace BoxOff

/-- For every number of colors from two, `queue` reduces satisfiability to BoxOff. -/
theorem queue_reduces (k : Nat) (h : 2 ≤ k) : IsReduction k (queue k) :=
  ⟨queue_wellFormed h, queue_solvable h, _, queue_bound h⟩

/-- In three colors, `covered` does so with a stone on every cell. -/
theorem covered_reduces : IsReduction 3 covered ∧ ∀ f, Covered (covered f) := by
  have ⟨formed, solvable, c, bound⟩ := queue_reduces 2 (Nat.le_refl 2)
  refine ⟨⟨fun f => fill_wellFormed (formed f), fun f => (fill_lemma (formed f)).trans (solvable f),
    3 * c + 2, fun f s hs => ?_⟩, fun f => ⟨_, _, fill_cells⟩⟩
  have := fill_bound (bound f) s hs
  have : 0 < f.size ^ 2 := Nat.pow_pos (Nat.succ_pos _)
  rw [Nat.add_mul, Nat.mul_assoc]
  omega

/-- A formula of size s has a queue board of O(s log s) stones. -/
theorem queue_stones (k : Nat) (h : 2 ≤ k) (f : Formula) :
    (queue k f).length ≤ 36 * f.size * (7 * (2 * f.size).log2 + 10) := by
  simpa only [letters, ← Nat.mul_assoc] using queue_length h f

open Dealt in
/-- For every number of colors from two, `dealt` reduces satisfiability to BoxOff on two rows, with
a stone on every cell and equally many stones of each color. -/
theorem dealt_reduces (k : Nat) (h : 2 ≤ k) :
    IsReduction k (dealt k) ∧
    ∀ f, Covered (dealt k f) ∧ Balanced k (dealt k f) ∧ ∀ s ∈ dealt k f, s.y < 2 := by
  refine ⟨⟨dealt_wellFormed h, fun f => (more_colors h f).trans ⟨dealt_sound f, fun sat => ?_⟩,
    _, dealt_bound k⟩, fun f => ⟨dealt_covered k f, dealt_balanced h f, dealt_two_rows k f⟩⟩
  have ⟨_, satisfies⟩ := (satisfiable_iff f).1 sat
  have ⟨_, plan⟩ := plan_lemma satisfies
  rw [dealt_two]
  exact play_lemma (table_pos f) plan

/-- The theorems say what `Claims` does. This has a name so that `leanchecker` replays it. -/
theorem claims : Claims := ⟨queue_reduces, covered_reduces, queue_stones, dealt_reduces⟩

end BoxOff
