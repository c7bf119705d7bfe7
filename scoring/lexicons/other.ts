import type { Lexicon } from "./lexicon.js";

/**
 * Common words of languages that share the Latin alphabet and have no lexicon. They serve only to keep such a prompt
 * from being read as its nearest neighbour: Italian as Spanish, or Dutch as German.
 */
export const other: Lexicon = {
  anywhere: ["verb"],
  words: {
    plain: `il, di, che, non, per, gli, della, dello, delle, degli, nel, nella, sul, sulla, alla, dal, dalla, col, sono,
      questo, questa, quello, quella, anche, perche, cosi, pero, piu, dove, cosa, ho, hai, mi, ci, ma, adesso, tutto,
      tutti, fai, aggiungi, correggi, puoi, voglio, deve, quando, con, una, un, la, le, lo, e, da, in, si, come, grazie,
      het, een, van, niet, voor, naar, ik, je, dat, deze, dit, ook, maar, wordt, zijn, moet, maak, voeg, toe, bij, op,
      waarom, hoe, wat, en, de, met, och, att, inte, det, som, jag, ikke, og, jeg, til, till, på, av, af, är, lägg, bir,
      bu, şu, ve, için, ile, çok, değil, var, yok, ama, sonra, şimdi, nasıl, neden, gibi, olsun, ekle, yap, düzelt,
      lütfen, ben, sen, daha, mı, nie, się, jest, na, że, czy, jak, dla, tego, dodaj, napraw, popraw, zrób, proszę,
      oraz, jsem, není, přidej, oprav, prosím, și, să, este, pentru, nu, din, care, adaugă, az, egy, hogy, nem, és, ei,
      ja, että, yang, dan, ini, itu, tidak, untuk, dengan, saya, tolong, bisa, ke, dari, pada, tambahkan, perbaiki,
      buat, không, của, và, là, cho, tôi, này, được, trong, khi, thêm, sửa, lỗi, hãy, các, một, amb, els, això, ang, ng,
      mga, bene, ancora, solo, sta, hanno, siamo, essere, fare, faccio, vai, vedo, quelli, tutta, tutte, allora, senza,
      ogni, oggi, mio, mia, lì, già, può, vorrei, dei, del, al`,
  },
};
