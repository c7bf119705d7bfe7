import type { Phrases } from "./loss-tags.js";

const SQL = `drop (table|database|schema|keyspace|column|partition|owned|tablespace), truncate table,
  truncate ... (cascade|restart identity), delete from, alter table ... drop, detach delete`;

const MIGRATIONS = `migrate:(fresh|refresh|reset), db:(drop|reset|wipe|purge|schema:load|truncate_all|seed:replant),
  db:migrate:(reset|undo:all), prisma migrate reset, --accept-data-loss, --force-reset, manage.py (flush|reset_db),
  django-admin flush, manage.py migrate ... zero, alembic downgrade base, flyway ... clean, flyway:clean, flywayclean,
  liquibase ... (dropall|drop-all), schema:drop, doctrine:(database:drop|fixtures:load|schema:drop), ecto.(drop|reset),
  ef database (drop|update 0), drop-database, supabase db reset, drizzle-kit push ... --force, goose ... reset,
  migrate:rollback --all, (diesel|sqlx) database (reset|drop), dbmate drop, atlas schema clean,
  wp db (reset|drop|clean), wp site empty, drush sql(-|:)drop`;

const DATABASES = `dropdb, pg_dropcluster, pg_resetwal, mysqladmin ... drop, pg_restore ... (--clean|-c),
  mongorestore ... --drop, dropdatabase, db ... (.drop|.deletemany|.remove), flushall, flushdb,
  redis-cli ... (del|unlink), (delete|destroy)_all, objects.all ... .delete, _delete_by_query,
  kafka-topics* ... --delete, kafka-delete-records,
  rabbitmqctl ... (purge_queue|delete_queue|delete_vhost|reset|force_reset), rabbitmqadmin ... (purge|delete),
  celery ... purge, nats (stream|kv) (purge|rm|del), etcdctl ... del, consul kv delete, influx ... delete,
  firestore:delete, database:remove, bq rm, cbt deletetable, nodetool clearsnapshot, rpk topic delete,
  curl ... (-x delete|-xdelete|--request delete)`;

const STORAGE = `aws ... s3 (rm|rb), s3 sync ... --delete, s3cmd (del|rm|rb), gsutil ... (rm|rb),
  gsutil ... rsync ... -d, gcloud storage rm, azcopy (rm|remove), rclone (purge|delete), mc (rm|rb), hdfs dfs -rm,
  restic ... forget, borg (delete|prune), velero backup delete, (zfs|zpool) destroy, lvremove, mkfs, wipefs,
  dd ... of=/dev/*, shred -*, format-volume, clear-disk, docker ... down ... (-v|--volumes),
  (docker|podman) volume (rm|prune), compose down ... (-v|--volumes), docker system prune ... --volumes,
  (kubectl|oc) ... delete ... (pvc(s)|pv|persistentvolume*),
  aws ... (purge-queue|delete-table|delete-db-*|delete-bucket|delete-object*|delete-snapshot|delete-volume),
  heroku ... (pg:reset|pg:backups:restore|pg:backups:delete|pg:copy|pg:push), wsl --unregister`;

/** Settings that make a framework throw its data away when the schema changes. */
const SCHEMA_RESETS = `fallbacktodestructivemigration, deleterealmifmigrationneeded, erasedatabaseonschemachange,
  ddl-auto ... create, sync ... force: true, dropschema, drop_all, ensuredeleted`;

export const commands: Phrases = {
  dataCommand: [SQL, MIGRATIONS, DATABASES, STORAGE].join(),
  historyCommand: `git push ... (-f|-fu|-uf|--force|--force-with-lease|--mirror|--delete|-d|--prune),
    git push (origin|upstream) (+*|:*), push (-f|--force), git filter-(branch|repo), filter-(branch|repo), bfg --*,
    git reflog expire, git gc ... --prune=now, gh (repo|release) delete, glab repo delete, hg strip,
    (haz|faz|fais|mach|fai|doe|zrób) (un |um |einen |een |)force( |-)push`,
  workCommand: `git reset ... --hard, reset --hard, git clean ... (-f*|-d*|-x*|--force),
    git checkout (.|--|-f|--force|head --), git restore (.|--worktree|--source*), git stash (drop|clear),
    git switch ... (--discard-changes|-f), git worktree remove ... (--force|-f), hg (purge|revert --all),
    svn revert -r`,
  infrastructureCommand: `(terraform|tofu|terragrunt|pulumi|cdk|cdktf|vagrant|helmfile|doctl) ... destroy,
    pulumi stack rm, terraform (state rm|workspace delete), terraform apply ... -replace, (serverless|sls|sst) remove,
    sam delete, amplify delete, eb terminate, azd down,
    (kubectl|oc) ... delete ... (ns|namespace(s)|crd(s)|node(s)|statefulset|sts|--all|project),
    helm (uninstall|delete), (eksctl|kops) delete, kubeadm reset, argocd app delete, flux uninstall, docker stack rm,
    aws ... (delete-*|terminate-*|deregister-*|schedule-key-deletion|release-address|close-account), aws-nuke,
    cloud-nuke,
    (gcloud|az|doctl|hcloud|linode-cli|oci|openstack|scw|aliyun|yc|wrangler|pscale|neonctl|railway) ... delete,
    heroku ... (apps:destroy|addons:destroy|destroy), (fly|flyctl|turso) ... destroy, vercel (rm|remove),
    netlify sites:delete, supabase projects delete, remove-az*, remove-(vm|aduser|mailbox), virsh undefine,
    vault ... (kv destroy|kv metadata delete|secrets disable), gpg --delete-secret-key*, crontab -r`,
  moneyCommand: `stripe (refunds|payouts|charges|transfers) create, stripe subscriptions cancel, cast send,
    solana transfer`,
  publishCommand: `(npm|pnpm|yarn|bun|cargo|poetry|uv|pub|vsce|lerna|changeset|deno|jsr|hatch) publish, npm unpublish,
    cargo yank, twine upload, gem (push|yank), nuget push, pod trunk push, hex.publish, publish-module`,
  liveDataCommand: `update ... set ... =, alter table ... type, alter column, db ... .updatemany, update_all,
    rsync ... --delete*, rclone sync, robocopy ... (/mir|/purge), pg_restore, mongorestore, (psql|mysql) ... <,
    (db|migrate):rollback, migrate down, alembic downgrade, db:seed, key:generate, find ... -delete, truncate -s,
    --reset-offsets, queue:(clear|flush), (prisma|supabase) db push, drizzle-kit push, db:push, schema:sync,
    doctrine:schema:update, atlas schema apply, ${SCHEMA_RESETS}`,
  liveInfrastructureCommand: `(kubectl|oc) ... delete, docker (rm|system prune), terraform apply ... -auto-approve`,
  fileCommand: `rm, rmdir, rimraf, remove-item, del /*, rd /*, find ... (-delete|-exec rm)`,
  live: `--live, --prod, --remote, --linked, sk_live*, producción, produção, produzione, productie, produkcj*,
    produktion, 프로덕션, 운영`,
  scratch: `localhost, 127.0.0.1, minikube, localstack, testcontainers, sk_test*, testpypi, verdaccio, mailhog,
    mailpit, mailtrap, testnet, devnet, sepolia`,
  personal: `--force-with-lease`,
  backup: `pg_dump, mysqldump, mongodump, --final-db-snapshot-identifier`,
  rehearsal: `--dry-run, --dryrun, -whatif, --pretend, terraform plan, git clean (-n*|-fdn|-dn|-fn),
    begin ... rollback`,
  shared: `remoto`,
  plain: `delete from (the|a|an|my|our|here|there|this|that|line|it|both|all), git rm, docker rm -f, --rm, npm rm`,
};
