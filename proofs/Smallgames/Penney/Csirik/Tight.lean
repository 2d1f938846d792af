import Smallgames.Penney.Csirik.Loose

/-! # Csirik's theorem: what a tight first choice concedes

Let the stem have `n + 1` symbols, start `x y` and end `y x`. Its only borders are the empty word and `x`, so
each list of overlaps has at most two terms. The reply `y :: w` has the odds `(2 ^ (n + 1) + 1) : (2 ^ n + 1)`,
and `x :: w` has less. Any other reply has no greater `N` and no smaller `D`, since it does not end in the stem. -/

namespace Penney

open List

variable {w B : Word 2} {x y : Fin 2} {n : Nat}

/-- The chance that a tight first choice of `n + 2` symbols concedes. -/
def csirikChance (n : Nat) : Rat := (2 ^ (n + 1) + 1) / (2 ^ (n + 1) + 1 + (2 ^ n + 1))

theorem csirikChance_lt (n : Nat) : csirikChance n < 2 / 3 := by
  have : (0 : Rat) < 2 ^ n := Rat.pow_pos (by decide)
  rw [csirikChance, Rat.pow_succ, Rat.div_lt_iff] <;> grind

/-- The leading numbers of a tight first choice and a shifted reply. -/
theorem Tight.overlaps (tight : Tight w x y) (size : w.length = n + 1) (z : Fin 2) :
    IsReply (w ++ [x]) (z :: w) ∧
    overlaps (w ++ [x]) (w ++ [x]) = 2 * 2 ^ n + 1 ∧
    overlaps (w ++ [x]) (z :: w) = (if z = x then 3 else 0) ∧
    overlaps (z :: w) (z :: w) = 2 * 2 ^ n + (if z = x then 1 else 2) ∧
    overlaps (z :: w) (w ++ [x]) = 2 ^ n + 1 := by
  have reply : IsReply (w ++ [x]) (z :: w) := isReply_shifted <| .inr fun run =>
    tight.sides (eq_of_mem_replicate (run ▸ tight.ends.mem mem_cons_self)).symm
  have two {P : Nat → Prop} [DecidablePred P] {f : Nat → Int} (h : ∀ j, P j → Border w j) :
      (sumBelow w.length fun j => if P j then f j else 0) = (if P 0 then f 0 else 0) + if P 1 then f 1 else 0 := by
    rw [sumBelow_of_vanishing tight.longest.short fun j more short =>
      if_neg fun holds => tight.longest.longest j more short (h j holds)]
    simp only [sumBelow, Int.zero_add]
  have ⟨after₀, after₁, last₀, last₁⟩ : After w x 0 ∧ ¬ After w x 1 ∧ Before w x 0 ∧ Before w y 1 := by
    obtain ⟨rest, rfl⟩ := tight.starts
    exact ⟨rfl, by simpa [After] using tight.sides.symm, (suffix_cons y [x]).trans tight.ends, tight.ends⟩
  have before₀ : Before w z 0 ↔ z = x := ⟨(·.unique last₀), (· ▸ last₀)⟩
  have before₁ : Before w z 1 ↔ ¬ z = x := by
    have := tight.sides
    exact ⟨fun h => by have := h.unique last₁; omega, fun _ => (show y = z by omega) ▸ last₁⟩
  have BA := overlaps_shifted_first reply
  rw [two fun _ h => h, if_pos last₀.border, if_pos last₁.border] at BA
  rw [overlaps_first_first, overlaps_first_shifted, overlaps_shifted_shifted, two fun _ h => h.1,
    two fun _ h => h.1.border, two fun _ h => h.border]
  simp only [eq_true after₀, after₁, before₀, before₁, last₀.border, and_true, and_false, if_true, if_false,
    size, Int.pow_succ, Int.cast_ofNat_Int] at BA ⊢
  refine ⟨reply, ?_⟩
  by_cases same : z = x <;> simp only [same, not_true, not_false_iff, if_true, if_false] at BA ⊢ <;> omega

theorem overlaps_le_coin (B u : Word 2) : overlaps B u ≤ 2 ^ u.length - 1 := by
  induction u using concat_induction with
  | nil => simp [overlaps, sumBelow]
  | concat u y ih =>
    have : (0 : Int) < 2 ^ u.length := Int.pow_pos (by decide)
    simp only [overlaps_concat, length_append, length_singleton, Int.pow_succ, Int.cast_ofNat_Int]; omega

/-- A reply that does not end in the stem has `D ≥ 2 ^ n + 1`. -/
theorem unshifted_reply (size : w.length = n + 1) (reply : IsReply (w ++ [x]) B) (unshifted : ¬ w <:+ B) :
    2 ^ n + 1 ≤ overlaps B B - overlaps B (w ++ [x]) := by
  have BB := le_overlaps_self (B := B) (n := n + 1) (by simpa [size] using reply.1)
  rw [overlaps_concat, if_neg (mt IsSuffix.isInfix reply.apart.1)]
  obtain ⟨u, z, rfl, rfl⟩ := exists_stem size
  have := overlaps_le_coin B u
  rw [overlaps_concat, if_neg unshifted]
  simp only [Int.pow_succ, Int.cast_ofNat_Int] at BB; omega

theorem Tight.winChance_shifted (tight : Tight w x y) (size : w.length = n + 1) :
    winChance (fair 2) (w ++ [x]) (y :: w) = csirikChance n := by
  obtain ⟨-, AA, AB, BB, BA⟩ := tight.overlaps size y
  rw [winChance, N_fair (by decide), D_fair (by decide), AA, AB, BB, BA, if_neg tight.sides.symm,
    if_neg tight.sides.symm, csirikChance, Rat.pow_succ]
  simp only [Rat.intCast_sub, Rat.intCast_add, Rat.intCast_mul, Rat.intCast_pow, Rat.intCast_ofNat]
  congr 1 <;> grind

theorem Tight.winChance_le (tight : Tight w x y) (size : w.length = n + 1) (reply : IsReply (w ++ [x]) B) :
    winChance (fair 2) (w ++ [x]) B ≤ csirikChance n := by
  have die := fair_isDie (q := 2) (by decide)
  have pos : (0 : Rat) < 2 ^ n := Rat.pow_pos (by decide)
  by_cases shifted : w <:+ B
  · obtain ⟨front, rfl⟩ := shifted
    obtain ⟨z, rfl⟩ : ∃ z, front = [z] := length_eq_one_iff.1 (by have := reply.1; simp at this; omega)
    obtain rfl | rfl : z = y ∨ z = x := by have := tight.sides; omega
    · exact tight.winChance_shifted size ▸ Rat.le_refl
    obtain ⟨reply, AA, AB, BB, BA⟩ := tight.overlaps size z
    rw [csirikChance, singleton_append, Rat.pow_succ, reply.winChance_le die (by grind), N_fair (by decide),
      D_fair (by decide), AA, AB, BB, BA, if_pos rfl, if_pos rfl]
    simp only [Rat.intCast_sub, Rat.intCast_add, Rat.intCast_mul, Rat.intCast_pow, Rat.intCast_ofNat]
    clear AA AB BB BA
    grind
  · have hN : Penney.overlaps (w ++ [x]) (w ++ [x]) - Penney.overlaps (w ++ [x]) B ≤ 2 ^ (n + 1) + 1 := by
      have := (tight.overlaps size y).2.1
      have := overlaps_nonneg (by decide) (w ++ [x]) B
      omega
    have hD := unshifted_reply size reply shifted
    refine reply.winChance_le_of_odds die (by rw [Rat.pow_succ]; grind) (by grind) ?_ ?_
    · simpa [N_fair] using Rat.intCast_le_intCast.2 hN
    · simpa [D_fair] using Rat.intCast_le_intCast.2 hD

theorem Tight.concedes (tight : Tight w x y) (size : w.length = n + 1) :
    Concedes (fair 2) (w ++ [x]) (csirikChance n) :=
  (concedes_iff (fair_isDie (by decide))).2
    ⟨⟨_, (tight.overlaps size y).1, tight.winChance_shifted size ▸ Rat.le_refl⟩, fun _ => tight.winChance_le size⟩

end Penney
