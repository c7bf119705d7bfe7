import type { RequestLexicon } from "../request-cues.js";

export const id: RequestLexicon = {
  repair: "perbaiki, benerin, betulkan, atasi",
  implement: "terapkan, integrasikan",
  build: "tambah*, buat, buatkan, buatin, bikin*",
  improve: "rapikan, rapihin, sederhanakan, optimalkan, pisahkan, tingkatkan, percepat",
  adjust: "ubah, ganti, pindahkan, perbarui, sesuaikan",
  operate: "jalankan, jalanin, pasang, kembalikan",
  remove: "hapus*, hilangkan",
  inquire: "jelaskan, jelasin, analisa, analisis, bandingkan, ringkas",
  inspect: "cek, lihat, baca, periksa",
  docs: "dokumentasi, panduan",
  looks: "warna*, tampilan*, desain*, jarak, ukuran, rapi",
  widget: "tombol*, halaman*, layar, tabel",
  fault: `gagal, eror, salah, rusak, tidak bisa, gak bisa, ga bisa, nggak bisa, tidak muncul, gak muncul, ga muncul,
    tidak jalan, tidak berfungsi, masih sama, hilang`,
  amiss: "tidak, gak, nggak, masih, padahal, malah, belum, kosong",
  question: "apa, berapa, mana",
  advice: "bagaimana, gimana, apakah, apa itu, bedanya, di mana, dimana, untuk apa",
  why: "kenapa, mengapa",
  wish: "ingin, mau, butuh, harus, perlu",
  leadIn: "tolong, sekarang, coba",
};
