import type { RequestLexicon } from "../request-cues.js";

export const pl: RequestLexicon = {
  repair: "napraw*, popraw, poprawić, rozwiąż, oprav*",
  implement: "zaimplement*, zintegruj",
  build: "dodaj*, dodać, stwórz, utwórz, napisz, zrób, wygeneruj, přidej*, vytvoř*",
  improve: `refaktor*, zrefaktor*, optymaliz*, zoptymaliz*, uprość, ulepsz, podziel, wydziel, uporządkuj, przyspiesz,
    przepisz, zjednoduš*`,
  adjust: "zmień, zaktualizuj, przenieś, ustaw, przesuń, změň, uprav",
  operate: "uruchom, odpal, zainstaluj, zrestartuj, cofnij, wypchnij, zacommituj, spusť",
  remove: "usuń, wywal, smaž, odstraň",
  inquire: "wyjaśnij, wytłumacz, przeanalizuj, porównaj, opisz, powiedz, vysvětli",
  inspect: "sprawdź, zobacz, przeczytaj",
  docs: "dokumentac*, komentarz*",
  looks: "kolor*, czcionk*, tło, odstęp*, wygląd*, ładniej*, po prawej, po lewej, większy, mniejszy, wyśrodk*, barv*",
  widget: "przycisk*, stron*, ekran, nagłów*, tlačítk*",
  fault: `błąd, błęd*, nie działa*, nie wyświetla, nie pokazuje, nie zapisuje, nie mogę, znika*, wywala, źle, to samo,
    chyba, nefunguje`,
  amiss: "nie, nadal, dalej, wciąż, pořád",
  question: "jak, czy, gdzie, co, który, jaki, jaka, ile",
  advice: "do czego, czym się, co to, co robi, jak działa",
  why: "dlaczego, czemu, proč",
  wish: "chcę, chciałbym, potrzebuję, powinien, powinn*, musi, chci, potřebuji",
};
