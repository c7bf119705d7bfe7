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
      ogni, oggi, mio, mia, lì, già, può, vorrei, dei, del, al, però`,
    reply: `esatto, va bene, evet, hayır, yok öyle, olmadı, olmamış, igen, iya, bukan, vâng, đúng rồi, không phải, 네,
      예, 응, 아니, 아니요, 아니야, ні, نعم, हाँ, được rồi`,
    chat: `grazie, perfetto, ottimo, scusa, tamam, teşekkürler, sağol, harika, süper, bedankt, dzięki, dobrze, díky,
      tack, makasih, terima kasih, oke, cảm ơn, 좋아, 좋아요, 고마워, 감사합니다, дякую, добре, شكرا`,
    steer: `procedi, prosegui, vai pure, vai avanti, riprova, devam, devam et, ga door, ga verder, kontynuuj, pokračuj,
      fortsätt, lanjut, lanjutkan, tiếp tục, 계속, 계속해, 계속해줘, 진행해, 진행해줘, 진행해주세요, продовжуй, تابع,
      làm tiếp`,
    again: `ancora, di nuovo, yine, hala, tekrar, nog steeds, opnieuw, nadal, dalej nie, znowu, pořád, fortfarande,
      masih, vẫn, 여전히, 아직, 아직도, 다시, 또, досі, знову, все ще, hâlâ`,
    relative: `stesso, stessa, precedente, aynı, diğer, diğerleri, dezelfde, hetzelfde, to samo, ten sam, 똑같이,
      똑같아, 나머지, 같은, 나머지도, 그럼, taki sam, sama seperti, còn lại, tương tự, та сама, те саме, той самий,
      le altre, gli altri`,
    earlier: `di prima, come prima, hai detto, hai fatto, mi hai, ti ho detto, intendevo, az önce, demin, dediğin,
      dediğim, söylediğin, yaptığın, önerdiğin, eski haline, zoals eerder, zoals besproken, jak wcześniej, poprzednio,
      tadi, sebelumnya, như cũ, lúc nãy, vừa rồi, như trước, 아까, 방금, 이전처럼, 원래대로, 말한, 위에서, як раніше,
      як було`,
    far: `그거, 그걸, 그건, 그렇게, 저거, cái đó`,
    improve: `migliora, ottimizza, rifattorizza, iyileştir, optimize et, güzelleştir, verbeter, optimaliseer, ulepsz,
      zoptymalizuj, usprawnij, tingkatkan, rapikan, optimalkan, cải thiện, tối ưu, 개선해*, 개선, 최적화*, 리팩토링*,
      리팩터링*, покращ*, оптиміз*`,
    better: `più bello, più bella, più veloce, più moderno, daha iyi, daha güzel, daha hızlı, daha modern, mooier,
      sneller, ładniej, szybciej, lebih baik, lebih bagus, lebih cepat, đẹp hơn, nhanh hơn, tốt hơn, 예쁘게, 이쁘게,
      깔끔하게`,
  },
};
