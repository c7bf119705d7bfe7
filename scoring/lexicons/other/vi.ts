import type { RequestLexicon } from "../request-cues.js";

export const vi: RequestLexicon = {
  repair: "sửa lỗi, khắc phục, sửa giúp, fix lỗi",
  implement: "triển khai, tích hợp",
  build: "thêm, tạo, xây dựng, viết, làm cho tôi, làm trang, bổ sung",
  improve: "tối ưu, cải thiện, tách, gộp, dọn, viết lại, đơn giản hóa",
  adjust: "đổi, chỉnh, sửa, cập nhật, chuyển",
  operate: "chạy, cài, khởi động, đẩy lên, hoàn tác",
  remove: "xóa, xoá, bỏ",
  inquire: "giải thích, phân tích, so sánh, đánh giá, cho tôi biết, liệt kê, tóm tắt",
  inspect: "kiểm tra, đọc, xem",
  docs: "tài liệu, hướng dẫn, chú thích",
  looks: "màu, giao diện, đẹp, xấu, phông, khoảng cách, bố cục, căn giữa",
  widget: "nút, trang, màn hình, bảng",
  fault: "lỗi, không hoạt động, không chạy, không hiển thị, không hiện, không được, không thấy, bị, sai",
  amiss: "không, vẫn, nhưng, chưa",
  advice: "thế nào, là gì, làm gì, làm sao, ở đâu, có nên, khác gì",
  why: "tại sao, vì sao",
  wish: "muốn, cần",
};
