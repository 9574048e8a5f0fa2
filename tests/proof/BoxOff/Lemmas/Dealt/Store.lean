import BoxOff.Lemmas.Dealt.Ready

/-! On any combed board, a crew takes its bottom reds from one store. -/
namespace BoxOff.Dealt

/-- From column `x` on, the top row of the stock has four blues, `k` reds and four blues. -/
structure Crew (width : Nat) (color : Nat → Nat → Nat) (stock x k : Nat) : Prop where
  fits : stock ≤ x ∧ x + 8 + k ≤ width ∧ k ≤ 2
  top (u) : x ≤ u ∧ u < x + 8 + k → color u 0 = if x + 4 ≤ u ∧ u < x + 4 + k then 0 else 1

/-- From column `a` on, the bottom row of the stock has a dam, `c` reds and a dam. -/
structure Store (width : Nat) (color : Nat → Nat → Nat) (stock a c : Nat) : Prop where
  fits : stock ≤ a ∧ a + 10 + c ≤ width
  bottom (u) : a ≤ u ∧ u < a + 10 + c → color u 1 = if a + 5 ≤ u ∧ u < a + 5 + c then 0 else 1

variable {width comb stock : Nat} {color : Nat → Nat → Nat} {x k a c : Nat}

theorem Crew.blue (crew : Crew width color stock x k) (u)
    (h : x ≤ u ∧ u < x + 4 ∨ x + 4 + k ≤ u ∧ u < x + 8 + k) : color u 0 = 1 := by
  rw [crew.top u (by omega), if_neg (by omega)]

theorem Crew.red (crew : Crew width color stock x k) (u) (h : x + 4 ≤ u ∧ u < x + 4 + k) :
    color u 0 = 0 := by
  rw [crew.top u (by omega), if_pos h]

theorem Store.blue (store : Store width color stock a c) (u)
    (h : a ≤ u ∧ u < a + 5 ∨ a + 5 + c ≤ u ∧ u < a + 10 + c) : color u 1 = 1 := by
  rw [store.bottom u (by omega), if_neg (by omega)]

theorem Store.red (store : Store width color stock a c) (u) (h : a + 5 ≤ u ∧ u < a + 5 + c) :
    color u 1 = 0 := by
  rw [store.bottom u (by omega), if_pos h]

namespace CombedSolution
variable (sol : CombedSolution width color comb stock)

/-- The bottom stone in column `u` is fetched in the crew's shift. -/
def InShift (x k u : Nat) : Prop :=
  sol.Fetched u 1 ∧ sol.time x 0 < sol.time u 1 ∧ sol.time u 1 < sol.time (x + 7 + k) 0

/-- In the crew's shift, two reds of the store are fetched that lie at least three columns apart. -/
def Uses (x k a c : Nat) : Prop :=
  ∃ u u', a + 5 ≤ u ∧ u + 3 ≤ u' ∧ u' < a + 5 + c ∧ sol.InShift x k u ∧ sol.InShift x k u'

theorem crew_fetched (crew : Crew width color stock x k) (u)
    (h : x ≤ u ∧ u < x + 4 ∨ x + 4 + k ≤ u ∧ u < x + 8 + k) : sol.Fetched u 0 :=
  have := crew.fits
  sol.blue_fetched (by omega) (by omega) (by omega) (crew.blue u h)

theorem dam_fetched (store : Store width color stock a c) (u)
    (h : a ≤ u ∧ u < a + 5 ∨ a + 5 + c ≤ u ∧ u < a + 10 + c) : sol.Fetched u 1 :=
  have := store.fits
  sol.blue_fetched (by omega) (by omega) (by omega) (store.blue u h)

/-- A bottom stone that is fetched between two blues of a crew is fetched in its shift. -/
theorem inShift (crew : Crew width color stock x k) {z z' u} (fetched : sol.Fetched u 1)
    (hz : sol.Fetched z 0) (hz' : sol.Fetched z' 0) (after : sol.time z 0 < sol.time u 1)
    (before : sol.time u 1 < sol.time z' 0) (h : x ≤ z ∧ z' ≤ x + 7 + k) : sol.InShift x k u :=
  ⟨fetched, Nat.lt_of_le_of_lt (sol.no_later (sol.crew_fetched crew x (by omega)) hz h.1) after,
    Nat.lt_of_lt_of_le before (sol.no_later hz' (sol.crew_fetched crew _ (by omega)) h.2)⟩

/-- No whole dam is fetched in one shift: it needs three top reds, and a crew has at most two. -/
private theorem dam_outlasts (crew : Crew width color stock x k)
    (store : Store width color stock a c) (w) (dam : w = a ∨ w = a + 5 + c)
    (after : sol.time x 0 < sol.time w 1) : sol.time (x + 7 + k) 0 ≤ sol.time (w + 4) 1 := by
  have := store.fits
  have := crew.fits
  refine Nat.le_of_not_lt fun before => sol.five_blues (x := w) (y := 1) (by omega) (by omega)
    (by omega) (fun i _ => store.blue _ (by omega)) (sol.time (x + 4) 0) (sol.time (x + 5) 0)
    fun u v fetched red later earlier => ?_
  obtain rfl | rfl : v = 0 ∨ v = 1 := by have := sol.fetched_inside fetched; omega
  · have := sol.left_of (sol.crew_fetched crew x (by omega)) fetched (by omega)
    have := sol.left_of fetched (sol.crew_fetched crew (x + 7 + k) (by omega)) (by omega)
    obtain rfl | rfl : u = x + 4 ∨ u = x + 5 := by have := crew.blue u; omega
    · exact .inl rfl
    · exact .inr rfl
  · have := sol.left_of (sol.dam_fetched store w (by omega)) fetched later
    have := sol.left_of fetched (sol.dam_fetched store (w + 4) (by omega)) earlier
    have := store.blue u (by omega)
    omega

/-- If a red of a store is fetched in a shift, then the last blue of the dam after it outlasts the
shift, and all bottom reds of the shift come from that store. -/
theorem confined (crew : Crew width color stock x k) (store : Store width color stock a c) {u}
    (shift : sol.InShift x k u) (inside : a + 5 ≤ u ∧ u < a + 5 + c) :
    sol.time (x + 7 + k) 0 ≤ sol.time (a + 5 + c + 4) 1 ∧
      ∀ u', sol.InShift x k u' → color u' 1 = 0 → a + 5 ≤ u' ∧ u' < a + 5 + c := by
  have ⟨fetched, after, before⟩ := shift
  have right := sol.dam_outlasts crew store _ (.inr rfl)
    (Nat.lt_trans after (sol.earlier fetched (sol.dam_fetched store _ (by omega)) inside.2))
  refine ⟨right, fun u' ⟨fetched', after', before'⟩ red => ?_⟩
  have := sol.left_of fetched' (sol.dam_fetched store (a + 5 + c + 4) (by omega)) (by omega)
  have : ¬ u' < a := fun lt => by
    have := sol.dam_outlasts crew store a (.inl rfl)
      (Nat.lt_trans after' (sol.earlier fetched' (sol.dam_fetched store _ (by omega)) lt))
    have := sol.earlier (sol.dam_fetched store (a + 4) (by omega)) fetched (by omega)
    omega
  have := store.blue u'
  omega

/-- **The store lemma.** If any two adjacent bottom reds of the stock lie in one of some stores,
then each crew uses one of those stores. -/
theorem store_lemma (crew : Crew width color stock x k) (first size : Nat → Nat) (count : Nat)
    (stores : ∀ q < count, Store width color stock (first q) (size q))
    (pairs : ∀ u, stock ≤ u → u + 1 < width → color u 1 = 0 → color (u + 1) 1 = 0 →
      ∃ q < count, first q + 5 ≤ u ∧ u < first q + 5 + size q) :
    ∃ q < count, sol.Uses x k (first q) (size q) := by
  have := crew.fits
  have ⟨u₁, u₂, _, h₁, h₂, red₁, next, _, after₁, before₂⟩ :=
    sol.four_blues (x := x) (by omega) (by omega) fun _ _ => crew.blue _ (by omega)
  have ⟨u₃, u₄, _, h₃, h₄, _, _, red₄, after₃, before₄⟩ :=
    sol.four_blues (x := x + 4 + k) (by omega) (by omega) fun _ _ => crew.blue _ (by omega)
  have blue := sol.crew_fetched crew
  have := sol.earlier (blue (x + 3) (by omega)) (blue (x + 4 + k) (by omega)) (by omega)
  have := sol.left_of h₂ h₃ (by omega)
  have := sol.earlier h₁ h₄ (by omega)
  rw [show x + 4 + k + 3 = x + 7 + k by omega] at before₄
  have shift₁ : sol.InShift x k u₁ := ⟨h₁, after₁, by omega⟩
  have shift₄ : sol.InShift x k u₄ := ⟨h₄, by omega, before₄⟩
  have ⟨q, hq, inside⟩ := pairs u₁ (sol.fetched_inside h₁).1
    (by have := sol.fetched_inside h₂; omega) red₁ next
  exact ⟨q, hq, u₁, u₄, inside.1, by omega,
    ((sol.confined crew (stores q hq) shift₁ inside).2 u₄ shift₄ red₄).2, shift₁, shift₄⟩

/-- A later crew uses a later store, as no store of at most seven reds serves two crews. -/
theorem uses_later {x' k' a' c'} (crew : Crew width color stock x k)
    (crew' : Crew width color stock x' k') (later : x + 7 + k ≤ x') (uses : sol.Uses x k a c)
    (uses' : sol.Uses x' k' a' c') (_ : c' ≤ 7) : a < a' := by
  have ⟨_, u, _, _, _, _, fetched, _, _⟩ := uses
  have ⟨u', _, _, _, _, ⟨fetched', _, _⟩, _⟩ := uses'
  have := sol.no_later (sol.crew_fetched crew _ (by omega)) (sol.crew_fetched crew' _ (by omega))
    later
  have := sol.left_of fetched fetched' (by omega)
  omega

end BoxOff.Dealt.CombedSolution
