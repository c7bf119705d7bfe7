import type { RequestLexicon } from "../request-cues.js";

export const nl: RequestLexicon = {
  repair: "herstel*, repareer, oplossen, los dit op",
  build: "voeg, toevoegen, maak een, bouw, schrijf",
  improve: "verbeter*, vereenvoudig*, optimaliseer, splits, opschonen",
  adjust: "wijzig*, verander*, verplaats, zet",
  operate: "draai, installeer, herstart",
  remove: "verwijder*",
  inquire: "leg uit, uitleggen, analyseer, vergelijk, vertel",
  docs: "documentatie, handleiding",
  looks: "kleur*, lettertype, achtergrond, mooier, groter, kleiner, uitlijn*",
  widget: "knop, knoppen, scherm",
  fault: "fout, foutmelding, werkt niet, doet niks, doet niets, kapot, verkeerd*",
  amiss: "niet, nog steeds, geen",
  question: "hoe, wat, waar, welke",
  why: "waarom",
  wish: "ik wil, moet, moeten, graag",
};
