/** In the notation of `PhraseLists`: English first, then the other languages. */
type DomainWords = Record<string, string>;

/** Words that ask for a kind of expertise. */
export const CONCERNS: DomainWords = {
  security: `security, secure, securely, harden*, vulnerab*, exploit*, attack, attacks, xss, csrf, ssrf, sql injection, owasp,
    cve, encrypt*, pentest*, threat model*, multi-factor, two-factor, mfa, 2fa, sso, rbac, seguridad, segurança, sécurité,
    sicherheit*, безопасн*, уязвим*, 安全性, 漏洞, 加密, セキュリティ, 脆弱性`,
  performance: `performance, perf, fast, faster, speed up, speed it up, slow, slower, slowness, latency, throughput, p50, p95,
    p99, optimiz*, optimis*, caching, bundle size, memory usage, load time*, load in under, stay under, stays under,
    under load, read replica*, rendimiento, más rápid*, desempenho, otimiz*, plus rapide*, schneller, производительн*,
    ускор*, 性能, 提速, パフォーマンス, 高速化`,
  scalability: `scalab*, scale to, scale up, scale out, autoscal*, shard*, high traffic, concurrent users, escalab*, skalier*,
    масштабир*, 高并发, スケーラビリティ`,
  reliability: `reliab*, downtime, zero-downtime, high availability, failover, resilien*, fault toleran*, disaster recovery,
    circuit breaker*, uptime, sla, slo, alta disponibilidad*, ausfallsicher*, отказоустойчив*, 高可用, 可用性`,
  observability: `observability, monitoring, alerting, tracing, telemetry, opentelemetry, structured logging, monitoreo,
    monitoramento, мониторинг*, 监控, 監視`,
  compliance: `compliance, compliant, gdpr, hipaa, pci, soc 2, soc2, ccpa, pii, auditor*, audit log*, audit trail*,
    data retention, regulatory, rgpd, lgpd, dsgvo, datenschutz*, 合规, コンプライアンス, 個人情報`,
  accessibility: `accessibility, a11y, wcag, aria, screen reader*, keyboard navigation, accesibilidad, acessibilidade,
    accessibilité, barrierefrei*, 无障碍, アクセシビリティ`,
  architecture: `architect*, re-architect*, microservice*, monolith*, event-driven, system design, arquitectura, arquitetura,
    architektur, архитектур*, микросервис*, 架构, 微服务, アーキテクチャ`,
  devops: `ci/cd, ci pipeline*, github actions, infrastructure, set up ci, set up deployment, containeri*, dockeri*,
    infraestructura, infraestrutura, infrastruktur, инфраструктур*`,
  design: `redesign*, ux, usability, user experience, look and feel, design system, rediseñ*, редизайн*, 用户体验, 重新设计`,
  payments: `apple pay, google pay, accept payments, take payments, payment gateway*, payment provider*, subscription billing`,
  localization: `i18n, l10n, internationali*, localization, localisation, right-to-left, локализац*, 国际化, 多言語`,
  correctness: `bug, bugs, race condition*, deadlock*, leak, leaks, thread-safe, null check*, off-by-one, incorrect*, debug,
    needs fixing, validation logic, remediat*`,
};

/** Routine parts of any change: "fix it and add a test" needs no second specialist. */
export const COMPANIONS: DomainWords = {
  testing: `tests, a test, unit test*, integration test*, e2e, test suite*, test coverage, pruebas, testes, тесты, 单元测试,
    测试用例, テスト`,
  documentation: `docs, documentation, readme, changelog, docstring*, runbook, documentación, documentação, doku*,
    документац*, 文档, ドキュメント`,
  maintainability: `refactor*, maintainab*, clean up, tech debt, technical debt, code style, readability, refator*,
    рефактор*, 重构, リファクタ`,
};

/** Where the work happens. An area names the domain only when the prompt raises no concern. */
export const AREAS: DomainWords = {
  security: "auth, authentication, authorization, login, oauth, password*, permissions",
  database:
    "database*, sql, postgres*, mysql, sqlite, mongo*, schema*, migration*, base de datos, datenbank*, 数据库, データベース",
  payments: "payment*, checkout, billing, invoice*, stripe, refund*, 支付, 決済",
  devops: "deploy*, docker*, kubernetes, k8s, terraform, helm, 部署, デプロイ",
  design: "css, layout, ui, styling, onboarding, 样式, レイアウト",
};
