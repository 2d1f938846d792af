import Smallgames.Penney.Count.Words

/-! # Counting tight stems

Here a border is named by its length. A stem is `TightUpTo m` if it starts `x y`, ends `y x` and has no border of a
length from 2 to `m`.

* Only borders of about half the stem's length or less need be ruled out (`tight_iff_half`).
* `TightUpTo m` looks at the first and last `m` symbols alone, so each symbol between them doubles the count (`doubles`).
* If such a stem has a border of length `m + 1`, that border is tight, and fixes the stem (`bordered`).

The paper sums over all lengths of the shortest border instead, and then subtracts two such sums. -/

namespace Penney

open List

abbrev HasBorder (w : Word 2) (i : Nat) : Prop := ∀ j < i, w[j]? = w[w.length - i + j]?

abbrev IsFramed (w : Word 2) : Prop := w[0]? ≠ w[1]? ∧ w[w.length - 1]? = w[0]? ∧ w[w.length - 2]? = w[1]?

abbrev TightUpTo (m : Nat) (w : Word 2) : Prop := IsFramed w ∧ ∀ i ≤ m, 2 ≤ i → ¬ HasBorder w i

/-- The number of tight stems of length `n`, with those that start `T H`. -/
def tightStems (n : Nat) : Nat := howMany n (TightUpTo (n - 1))

variable {w u : Word 2} {m n : Nat}

/-- Two copies of a border overlap in a shorter border. -/
theorem HasBorder.overlap {i : Nat} (border : HasBorder w i) (proper : i ≤ w.length) :
    HasBorder w (2 * i - w.length) := fun j _ => by
  rw [border j (by omega), border (w.length - i + j) (by omega)]
  congr 1; omega

theorem tight_iff_half (long : 2 ≤ w.length) : TightUpTo (w.length - 1) w ↔ TightUpTo ((w.length + 1) / 2) w := by
  refine and_congr_right fun _ => ⟨fun unbordered i _ => unbordered i (by omega), fun unbordered i => ?_⟩
  induction i using Nat.strongRecOn with | _ i ih
  intro _ two border
  by_cases short : i ≤ (w.length + 1) / 2
  · exact unbordered i short two border
  · exact ih _ (by omega) (by omega) (by omega) (border.overlap (by omega))

theorem tightUpTo_congr (two : 2 ≤ m) (fitsW : m ≤ w.length) (fitsU : m ≤ u.length)
    (starts : ∀ j < m, u[j]? = w[j]?) (ends : ∀ j < m, u[u.length - (j + 1)]? = w[w.length - (j + 1)]?) :
    TightUpTo m u ↔ TightUpTo m w := by
  refine and_congr ?_ (forall₂_congr fun i _ => imp_congr_right fun _ => not_congr (forall₂_congr fun j _ => ?_))
  · rw [IsFramed, starts 0 (by omega), starts 1 two, ends 0 (by omega), ends 1 two]
  · rw [starts j (by omega), show u.length - i + j = u.length - (i - j - 1 + 1) by omega, ends _ (by omega),
      show w.length - (i - j - 1 + 1) = w.length - i + j by omega]

theorem doubles (two : 2 ≤ m) (room : 2 * m ≤ n) : howMany (n + 1) (TightUpTo m) = 2 * howMany n (TightUpTo m) := by
  rw [← howMany_eraseIdx (m := m) (by omega)]
  refine howMany_congr fun w size => ?_
  have shorter : (w.eraseIdx m).length = n := by rw [length_eraseIdx_of_lt (by omega)]; omega
  refine (tightUpTo_congr two (by omega) (by omega) (fun j early => getElem?_eraseIdx_of_lt early) fun j _ => ?_).symm
  rw [getElem?_eraseIdx_of_ge (by omega)]
  congr 1; omega

theorem HasBorder.tight_iff (border : HasBorder w (m + 1)) (two : 2 ≤ m) (fits : m < w.length) :
    TightUpTo m (w.take (m + 1)) ↔ TightUpTo m w := by
  have size : (w.take (m + 1)).length = m + 1 := length_take_of_le fits
  refine tightUpTo_congr two (by omega) (by omega) (fun j _ => getElem?_take_of_lt (by omega)) fun j _ => ?_
  rw [getElem?_take_of_lt (by omega), border _ (by omega)]
  congr 1; omega

theorem bordered (two : 2 ≤ m) (size : n = 2 * m + 1 ∨ n = 2 * m + 2) :
    howMany n (fun w => TightUpTo m w ∧ HasBorder w (m + 1)) = tightStems (m + 1) := by
  refine howMany_bijection (·.take (m + 1)) ?_ fun u => ⟨?_, fun ⟨short, tight⟩ => ?_⟩
  · intro v w ⟨sizeV, _, borderV⟩ ⟨sizeW, _, borderW⟩ same
    have starts (j) (early : j < m + 1) : v[j]? = w[j]? := by
      rw [← getElem?_take_of_lt early, same, getElem?_take_of_lt early]
    refine ext_getElem? fun j => if early : j < m + 1 then starts j early else ?_
    by_cases beyond : n ≤ j
    · rw [getElem?_eq_none (by omega), getElem?_eq_none (by omega)]
    obtain ⟨i, rfl⟩ := Nat.exists_eq_add_of_le (show n - (m + 1) ≤ j by omega)
    have inside : i < m + 1 := by omega
    rw [← sizeV, ← borderV i inside, starts i inside, borderW i inside, sizeV, sizeW]
  · rintro ⟨w, ⟨_, tight, border⟩, rfl⟩
    exact ⟨length_take_of_le (by omega), (border.tight_iff two (by omega)).2 tight⟩
  · -- The stem is two copies of `u`, which share a symbol if its length is odd.
    let w := u.take (n - (m + 1)) ++ u
    have front : (u.take (n - (m + 1))).length = n - (m + 1) := length_take_of_le (by omega)
    have whole : w.length = n := by rw [length_append]; omega
    have starts (j) (early : j < m + 1) : w[j]? = u[j]? := by
      by_cases inFront : j < n - (m + 1)
      · rw [getElem?_append_left (by omega), getElem?_take_of_lt inFront]
      · rw [getElem?_append_right (by omega), show j - _ = 0 by omega, ← tight.1.2.1]
        congr 1; omega
    have border : HasBorder w (m + 1) := fun j early => by
      rw [starts j early, getElem?_append_right (by omega)]
      congr 1; omega
    have taken : w.take (m + 1) = u := ext_getElem? fun j => by
      rw [getElem?_take]
      split
      · exact starts j ‹_›
      · exact (getElem?_eq_none (by omega)).symm
    exact ⟨w, ⟨whole, (border.tight_iff two (by omega)).1 (taken.symm ▸ tight), border⟩, taken⟩

theorem tightStems_eq (long : 2 ≤ n) (half : (n + 1) / 2 = m) : tightStems n = howMany n (TightUpTo m) :=
  howMany_congr fun w size => by subst size half; exact tight_iff_half long

theorem tight_or_bordered (two : 2 ≤ m) (size : n = 2 * m + 1 ∨ n = 2 * m + 2) :
    howMany n (TightUpTo m) = tightStems n + tightStems (m + 1) := by
  rw [howMany_split (HasBorder · (m + 1)), bordered two size, tightStems_eq (n := n) (m := m + 1) (by omega) (by omega)]
  congr 1
  refine howMany_congr fun w _ => ⟨fun ⟨⟨framed, unbordered⟩, last⟩ => ⟨framed, fun i _ => ?_⟩,
    fun ⟨framed, unbordered⟩ => ⟨⟨framed, fun i _ => unbordered i (by omega)⟩, unbordered _ (by omega) (by omega)⟩⟩
  exact if top : i = m + 1 then fun _ => top ▸ last else unbordered i (by omega)

theorem tightStems_recurrence (two : 2 ≤ m) :
    tightStems (2 * m + 1) + tightStems (m + 1) = 2 * tightStems (2 * m) ∧
    tightStems (2 * m + 2) = 2 * tightStems (2 * m + 1) + tightStems (m + 1) := by
  have even := tightStems_eq (n := 2 * m) (m := m) (by omega) (by omega)
  have once := doubles (n := 2 * m) two (by omega)
  have twice : howMany (2 * m + 2) (TightUpTo m) = _ := doubles (n := 2 * m + 1) two (by omega)
  have := tight_or_bordered two (.inl rfl)
  have := tight_or_bordered two (.inr rfl)
  omega

end Penney
