import BoxOff.Construction.Covered
import BoxOff.Construction.Dealt

/-! The theorems' types once more, in a file that imports no lemma, so that no instance or notation
of the proof can change what they say. -/
namespace BoxOff

def Claims : Prop :=
  (∀ k, 2 ≤ k → IsReduction k (queue k)) ∧
  (IsReduction 3 covered ∧ ∀ f, Covered (covered f)) ∧
  (∀ k, 2 ≤ k → ∀ f, (queue k f).length ≤ 36 * f.size * (7 * (2 * f.size).log2 + 10)) ∧
  ∀ k, 2 ≤ k → IsReduction k (dealt k) ∧
    ∀ f, Covered (dealt k f) ∧ Balanced k (dealt k f) ∧ ∀ s ∈ dealt k f, s.y < 2

end BoxOff
