import BoxOff.Lemmas.Dealt.Solution

/-! Combed boards, and the moves that the stones of a comb can make. Red is 0 and blue is 1. -/
namespace BoxOff.Dealt

/-- Blue ballast, then a checkered comb from column `comb` on, and then from column `stock` on a
stock that has at least two blues fewer than the comb. -/
structure Combed (width : Nat) (color : Nat → Nat → Nat) (comb stock : Nat) : Prop where
  fits : comb < stock ∧ (stock - comb) % 2 = 0 ∧ stock ≤ width
  two (x y) : color x y < 2
  pattern (x y) : x < stock →
    x < comb ∧ color x y = 1 ∨ comb ≤ x ∧ color x y = (x - comb + y + 1) % 2
  blues : (twoRows width color).countP (fun s => stock ≤ s.x ∧ s.color = 1) + 2 ≤ stock - comb

/-- A solution of a combed board. -/
structure CombedSolution (width : Nat) (color : Nat → Nat → Nat) (comb stock : Nat) extends
  Solution width color, Combed width color comb stock

namespace CombedSolution
variable {width comb stock : Nat} {color : Nat → Nat → Nat}
  (sol : CombedSolution width color comb stock) {x y x' y' : Nat}

/-- The stone takes one that lies to its left. -/
def Leftward (x y : Nat) : Prop := ∃ x' y', sol.Takes x y x' y' ∧ x' < x

private theorem not_leftward (h : sol.Takes x y x' y') (right : x ≤ x') : ¬ sol.Leftward x y :=
  fun ⟨_, _, h', _⟩ => by have := sol.unique h h'; omega

private theorem not_vertical (h : sol.Takes x y x' y') (_ : comb ≤ x) (hx : x < stock) :
    x' ≠ x := by
  rintro rfl
  have := sol.move h
  have := sol.pattern x' y hx
  have := sol.pattern x' y' hx
  omega

/-- A comb stone that does not go leftward leaves after its right neighbor. -/
private theorem after_right (stays : ¬ sol.Leftward x y) (hx : comb ≤ x) (_ : x + 1 < stock)
    (hy : y < 2) : sol.time (x + 1) y < sol.time x y := by
  have ⟨x', y', h⟩ := sol.total (x := x) (by have := sol.fits; omega) hy
  have : ¬ x' < x := fun left => stays ⟨_, _, h, left⟩
  have := sol.not_vertical h hx (by omega)
  rcases sol.empty (x + 1) y h (by omega) with _ | ⟨rfl, rfl⟩ | earlier
  · omega
  · have := (sol.move h).2.2.2.2.2.1
    have := sol.pattern x y (by omega)
    have := sol.pattern (x + 1) y (by omega)
    omega
  · exact earlier

/-- A comb stone that goes leftward leaves after its left neighbor. -/
private theorem after_left (left : sol.Leftward (x + 1) y) (_ : comb ≤ x) (_ : x + 1 < stock) :
    sol.time x y < sol.time (x + 1) y := by
  have ⟨x', y', h, _⟩ := left
  have ⟨_, _, _, _, _, same, together⟩ := sol.move h
  rcases sol.empty x y (sol.symm h) (by omega) with ⟨rfl, rfl⟩ | _ | _
  · have := sol.pattern x y (by omega)
    have := sol.pattern (x + 1) y (by omega)
    omega
  all_goals omega

/-- If a comb stone goes leftward, so do all before it in its row of the comb, from the left. -/
theorem leftward_before (left : sol.Leftward x' y) (hx : comb ≤ x) (le : x ≤ x')
    (hx' : x' < stock) : sol.Leftward x y ∧ (x < x' → sol.time x y < sol.time x' y) := by
  induction le with
  | refl => exact ⟨left, by omega⟩
  | @step u le ih =>
    have : x ≤ u := le
    have earlier := sol.after_left left (by omega) hx'
    have ⟨_, _, h, _⟩ := left
    have ⟨first, order⟩ := ih (Classical.byContradiction fun stays => Nat.lt_asymm earlier
      (sol.after_right stays (by omega) hx' (sol.move h).2.1)) (by omega)
    exact ⟨first, fun _ => by grind⟩

/-- The first bottom stone of the comb is red, and the ballast is blue. -/
private theorem bottom_stays (hx : comb ≤ x) (hx' : x < stock) : ¬ sol.Leftward x 1 := by
  intro left
  have ⟨u, v, h, _⟩ := (sol.leftward_before left (Nat.le_refl _) hx hx').1
  have := (sol.move h).2.2.2.2.2.1
  have := sol.pattern comb 1 (by omega)
  have := sol.pattern u v (by omega)
  omega

private theorem bottom_first (hx : comb ≤ x) (hx' : x < stock) :
    sol.time x 1 ≤ sol.time comb 1 := by
  induction hx with
  | refl => exact Nat.le_refl _
  | step le ih =>
    exact Nat.le_trans (Nat.le_of_lt
      (sol.after_right (sol.bottom_stays le (by omega)) le hx' (by omega))) (ih (by omega))

/-- Only one move can take two stones of the comb. -/
private theorem within (h : sol.Takes x y x' y') (hx' : comb ≤ x') (lt : x' < x) (hx : x < stock) :
    x = comb + 1 ∧ y = 0 ∧ x' = comb ∧ y' = 1 := by
  have rows {x y x' y'} (h : sol.Takes x y x' y') (hx' : comb ≤ x') (lt : x' < x) (hx : x < stock) :
      y = 0 ∧ y' = 1 := by
    have ⟨_, _, _, _, _⟩ := sol.move h
    have left : sol.Leftward x y := ⟨_, _, h, lt⟩
    have : y ≠ 1 := fun e => sol.bottom_stays (by omega) hx (e ▸ left)
    have : y ≠ y' := fun e => sol.not_leftward (sol.symm h) (by omega)
      (e ▸ (sol.leftward_before left hx' (by omega) hx).1)
    omega
  obtain ⟨rfl, rfl⟩ := rows h hx' lt hx
  have ⟨⟨u, v, second, _⟩, _⟩ :=
    sol.leftward_before (x := comb + 1) ⟨_, _, h, lt⟩ (by omega) (by omega) hx
  obtain rfl : comb = u := by
    have := (sol.move second).2.2.2.2.2.1
    have := sol.pattern (comb + 1) 0 (by omega)
    have := sol.pattern u v (by omega)
    omega
  obtain ⟨-, rfl⟩ := rows second (by omega) (by omega) (by omega)
  have := (sol.move second).2.2.2.2.2.2
  have := (sol.move h).2.2.2.2.2.2
  have := sol.bottom_first hx' (by omega)
  omega

private theorem leftward_move (h : sol.Takes x y x' y') (hx : comb ≤ x) (lt : x' < x)
    (hx' : x < stock) : y = 0 ∧ (x' < comb ∧ (x = comb ∨ x = comb + 2) ∨
      x = comb + 1 ∧ x' = comb ∧ y' = 1) := by
  have left : sol.Leftward x y := ⟨_, _, h, lt⟩
  have ⟨_, _, _, _, _, same, _⟩ := sol.move h
  obtain rfl : y = 0 := by
    have : y ≠ 1 := fun e => sol.bottom_stays hx hx' (e ▸ left)
    omega
  by_cases inside : comb ≤ x'
  · have := sol.within h inside lt hx'
    omega
  have : ¬ comb + 3 ≤ x := fun far => by
    have ⟨u, v, fourth, lt⟩ := (sol.leftward_before left (by omega) far hx').1
    have := (sol.move fourth).2.2.2.2.2.1
    have := sol.pattern (comb + 3) 0 (by omega)
    have := sol.pattern u v (by omega)
    have := sol.within fourth (by omega) lt (by omega)
    omega
  have := sol.pattern x 0 hx'
  have := sol.pattern x' y' (by omega)
  omega

/-- **The fetch lemma.** Each comb stone takes a stock stone, with these exceptions. The first and
the third of the top row may take ballast, and the second may take the first of the bottom row. -/
theorem fetch_lemma (h : sol.Takes x y x' y') (hx : comb ≤ x) (hx' : x < stock) :
    stock ≤ x' ∨ y = 0 ∧ x' < comb ∧ (x = comb ∨ x = comb + 2) ∨
      x = comb + 1 ∧ y = 0 ∧ x' = comb ∧ y' = 1 ∨ x = comb ∧ y = 1 ∧ x' = comb + 1 ∧ y' = 0 := by
  by_cases fetch : stock ≤ x'
  · exact .inl fetch
  rcases Nat.lt_or_gt_of_ne (sol.not_vertical h hx hx') with lt | lt
  · have := sol.leftward_move h hx lt hx'
    omega
  · exact .inr (.inr (.inr (by have := sol.within (sol.symm h) hx lt (by omega); omega)))

/-- If a comb stone takes a stock stone, then its right neighbor in the comb has done so before. -/
theorem neighbor_fetches (h : sol.Takes x y x' y') (hx : comb ≤ x) (next : x + 1 < stock)
    (_ : stock ≤ x') :
    ∃ u v, sol.Takes (x + 1) y u v ∧ stock ≤ u ∧ sol.time (x + 1) y < sol.time x y := by
  have ⟨_, hy, _, _⟩ := sol.move h
  have ⟨u, v, h'⟩ := sol.total (x := x + 1) (by omega) hy
  have stays := sol.not_leftward h (by omega)
  have : ¬ u < x + 1 := fun lt =>
    stays (sol.leftward_before ⟨_, _, h', lt⟩ hx (by omega) next).1
  have := sol.fetch_lemma h' (by omega) next
  exact ⟨u, v, h', by omega, sol.after_right stays hx next hy⟩

end BoxOff.Dealt.CombedSolution
