import BoxOff.Lemmas.Dealt.Comb

/-! How many reds a run of blues needs. A tip is ready unless its last fetch was blue. Fetching a
blue costs one ready tip, fetching a red gains at most one, and there are only two tips. -/
namespace BoxOff.Dealt.CombedSolution
open Classical
variable {width comb stock : Nat} {color : Nat → Nat → Nat}
  (sol : CombedSolution width color comb stock) {r x y now : Nat}

/-- Before move `now`, the tip of row `r` has fetched a red after each of its blues. -/
def Ready (r now : Nat) : Prop :=
  ∀ x y, sol.Fetches r x y → color x y = 1 → sol.time x y < now →
    ∃ u v, sol.Fetches r u v ∧ color u v = 0 ∧ sol.time x y < sol.time u v ∧ sol.time u v < now

/-- The number of ready tips. -/
noncomputable def ready (now : Nat) : Nat :=
  (if sol.Ready 0 now then 1 else 0) + (if sol.Ready 1 now then 1 else 0)

private theorem ready_before (h : sol.Ready r (now + 1)) :
    sol.Ready r now ∨ ∃ u v, sol.Fetches r u v ∧ color u v = 0 ∧ sol.time u v = now := by
  refine or_iff_not_imp_right.2 fun idle x y fetch blue _ => ?_
  have ⟨u, v, fetch, red, later, _⟩ := h x y fetch blue (by omega)
  have : sol.time u v ≠ now := fun e => idle ⟨u, v, fetch, red, e⟩
  exact ⟨u, v, fetch, red, later, by omega⟩

private theorem ready_le (now) : sol.ready now ≤ 2 := by
  unfold ready
  split <;> split <;> omega

/-- Only the fetch of a red can make a tip ready, and it makes only one. -/
private theorem ready_step (now) : sol.ready (now + 1) ≤ sol.ready now ∨
    sol.ready (now + 1) = sol.ready now + 1 ∧
      ∃ u v, sol.Fetched u v ∧ color u v = 0 ∧ sol.time u v = now := by
  by_cases h : ∃ r u v, sol.Fetches r u v ∧ color u v = 0 ∧ sol.time u v = now
  · have ⟨r, u, v, fetch, red, e⟩ := h
    have other (r') (ne : r ≠ r') (h : sol.Ready r' (now + 1)) : sol.Ready r' now :=
      (sol.ready_before h).resolve_right fun ⟨_, _, fetch', _, e'⟩ =>
        ne (sol.one_fetch fetch fetch' (e.trans e'.symm)).1
    have : sol.ready (now + 1) ≤ sol.ready now + 1 := by
      have := other 0
      have := other 1
      clear h other
      grind [ready]
    by_cases le : sol.ready (now + 1) ≤ sol.ready now
    · exact .inl le
    · exact .inr ⟨by omega, u, v, ⟨r, fetch⟩, red, e⟩
  · have same (r) (ready : sol.Ready r (now + 1)) :=
      (sol.ready_before ready).resolve_right fun red => h ⟨r, red⟩
    clear h
    exact .inl (by grind [ready])

private theorem ready_blue (h : sol.Fetched x y) (blue : color x y = 1) :
    sol.ready (sol.time x y + 1) < sol.ready (sol.time x y) := by
  have ⟨r, fetch⟩ := h
  have := (sol.fetches_inside fetch).1
  have before : sol.Ready r (sol.time x y) := fun x' y' fetch' blue' lt =>
    have ⟨u, v, between, _, times⟩ := sol.alternate fetch' fetch (by omega) lt
    ⟨u, v, between, by omega, times⟩
  have after : ¬ sol.Ready r (sol.time x y + 1) := fun h =>
    have ⟨_, _, _, _, _, _⟩ := h x y fetch blue (by omega)
    by omega
  have same (r') (h : sol.Ready r' (sol.time x y + 1)) : sol.Ready r' (sol.time x y) :=
    (sol.ready_before h).resolve_right fun ⟨u, v, fetch', _, e⟩ => by
      obtain ⟨_, rfl, rfl⟩ := sol.one_fetch fetch' fetch e
      omega
  have := same 0
  have := same 1
  obtain rfl | rfl : r = 0 ∨ r = 1 := by omega
  all_goals grind [ready]

/-- While a run of `k + 1` blues is fetched, let a number never rise, and fall with each of those
blues. Then it was more than `k` at first. -/
private theorem descent (level : Nat → Nat) (k)
    (run : ∀ i ≤ k, sol.Fetched (x + i) y ∧
      level (sol.time (x + i) y + 1) < level (sol.time (x + i) y))
    (never : ∀ now, sol.time x y < now → now < sol.time (x + k) y → level (now + 1) ≤ level now) :
    k < level (sol.time x y) := by
  suffices ∀ i ≤ k, level (sol.time (x + i) y) + i ≤ level (sol.time x y) by
    have := this k (Nat.le_refl k)
    have := (run k (Nat.le_refl k)).2
    omega
  intro i hi
  induction i with
  | zero => exact Nat.le_refl _
  | succ i ih =>
    have ⟨here, _⟩ := run i (by omega)
    have next := (run (i + 1) hi).1
    have : sol.time x y ≤ _ := sol.no_later (run 0 (by omega)).1 here (by omega)
    have last := sol.no_later next (run k (Nat.le_refl k)).1 (by omega)
    have drift (now) (lt : sol.time (x + i) y + 1 ≤ now) (le : now ≤ sol.time (x + k) y) :
        level now ≤ level (sol.time (x + i) y + 1) := by
      induction lt with
      | refl => exact Nat.le_refl _
      | @step now lt ih =>
        have : sol.time (x + i) y + 1 ≤ now := lt
        exact Nat.le_trans (never now (by omega) (by omega)) (ih (by omega))
    have := drift _ (sol.earlier here next (by omega)) last
    have := ih (by omega)
    omega

/-- While five adjacent blues are fetched, so are at least three reds: no two moves `p` and `q`
fetch them all. -/
theorem five_blues (hx : stock ≤ x) (_ : x + 4 < width) (hy : y < 2)
    (blues : ∀ i ≤ 4, color (x + i) y = 1) (p q : Nat) :
    ¬ ∀ u v, sol.Fetched u v → color u v = 0 → sol.time x y < sol.time u v →
      sol.time u v < sol.time (x + 4) y → sol.time u v = p ∨ sol.time u v = q := by
  intro reds
  have := sol.descent (x := x) (y := y)
    (fun now => sol.ready now + min 1 (p + 1 - now) + min 1 (q + 1 - now)) 4
    (fun i hi => by
      have fetched := sol.blue_fetched (by omega) (by omega) hy (blues i hi)
      have := sol.ready_blue fetched (blues i hi)
      exact ⟨fetched, by omega⟩)
    (fun now after before => by
      rcases sol.ready_step now with _ | ⟨_, u, v, fetched, red, rfl⟩
      · omega
      · have := reds u v fetched red after before
        omega)
  have := sol.ready_le (sol.time x y)
  omega

/-- While four adjacent top blues are fetched, so are two bottom reds, the first of which has a red
as its right neighbor. -/
theorem four_blues (hx : stock ≤ x) (_ : x + 3 < width) (blues : ∀ i ≤ 3, color (x + i) 0 = 1) :
    ∃ u u', u < u' ∧ sol.Fetched u 1 ∧ sol.Fetched u' 1 ∧
      color u 1 = 0 ∧ color (u + 1) 1 = 0 ∧ color u' 1 = 0 ∧
      sol.time x 0 < sol.time u 1 ∧ sol.time u' 1 < sol.time (x + 3) 0 := by
  false_or_by_contra
  rename_i none
  have run (i) (hi : i ≤ 3) := sol.blue_fetched (by omega) (by omega) (by omega) (blues i hi)
  -- Otherwise a bottom blue follows each red, so the bottom row is at most one red ahead.
  let Ahead (now) := ∃ u, sol.Fetched u 1 ∧ color u 1 = 0 ∧ sol.time x 0 < sol.time u 1 ∧
    sol.time u 1 < now ∧ (sol.Fetched (u + 1) 1 → color (u + 1) 1 = 1 → now ≤ sol.time (u + 1) 1)
  have stays {now} (h : Ahead now) :
      Ahead (now + 1) ∨ ∃ u, sol.Fetched u 1 ∧ color u 1 = 1 ∧ sol.time u 1 = now := by
    refine or_iff_not_imp_right.2 fun idle => ?_
    have ⟨u, fetched, red, after, _, next⟩ := h
    exact ⟨u, fetched, red, after, by omega, fun fetched blue =>
      Nat.lt_of_le_of_ne (next fetched blue) fun e => idle ⟨_, fetched, blue, e.symm⟩⟩
  refine absurd (sol.descent (x := x) (y := 0)
    (fun now => sol.ready now + if Ahead now then 0 else 1) 3 (fun i hi => ⟨run i hi, ?_⟩)
    fun now after before => ?_) (by have := sol.ready_le (sol.time x 0); split <;> omega)
  · have := sol.ready_blue (run i hi) (blues i hi)
    by_cases h : Ahead (sol.time (x + i) 0)
    · rcases stays h with h' | ⟨u, ⟨_, fetch⟩, _, e⟩
      · rwa [if_pos h, if_pos h']
      · exact (run i hi).elim fun _ top => absurd (sol.one_fetch fetch top e).2.2 (by omega)
    · rw [if_neg h]
      split <;> omega
  rcases sol.ready_step now with _ | ⟨_, u', v, fetched, red, rfl⟩
  · by_cases h : Ahead now
    · rcases stays h with h' | ⟨u, fetched, blue, rfl⟩
      · rwa [if_pos h, if_pos h']
      · have := sol.ready_blue fetched blue
        split <;> omega
    · rw [if_neg h]
      split <;> omega
  have ⟨_, _, _⟩ := sol.fetched_inside fetched
  obtain rfl | rfl : v = 0 ∨ v = 1 := by omega
  · have := sol.left_of (run 0 (by omega)) fetched after
    have := sol.left_of fetched (run 3 (by omega)) before
    have := blues (u' - x) (by omega)
    rw [show x + (u' - x) = u' by omega] at this
    omega
  have ahead : Ahead (sol.time u' 1 + 1) :=
    ⟨u', fetched, red, after, by omega, fun next _ => sol.earlier fetched next (by omega)⟩
  have behind : ¬ Ahead (sol.time u' 1) := fun ⟨u, fetched', red', after', lt, next⟩ => by
    have lt := sol.left_of fetched' fetched lt
    have := sol.two (u + 1) 1
    have : color (u + 1) 1 ≠ 0 := fun e =>
      none ⟨u, u', lt, fetched', fetched, red', e, red, after', before⟩
    have : u + 1 ≠ u' := by rintro rfl; omega
    have := (sol.fetched_inside fetched').1
    have blue := sol.blue_fetched (x := u + 1) (y := 1) (by omega) (by omega) (by omega) (by omega)
    have := next blue (by omega)
    have := sol.earlier blue fetched (by omega)
    omega
  rw [if_pos ahead, if_neg behind]
  omega

end BoxOff.Dealt.CombedSolution
