// Only declares the commands that talk to a service. Each is loaded when it runs.
import { type Command, InvalidArgumentError, Option } from "commander";

function versionNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a version's number, such as 3.");
  return Number(text);
}

function hours(text: string): number {
  if (!/^\d+(\.\d+)?$/.test(text)) throw new InvalidArgumentError("Give a number of hours, such as 24.");
  return Number(text);
}

export function addRemoteCommands(program: Command): void {
  program.commandsGroup("Commands for a service:");
  const command = (usage: string, description: string, parent = program) =>
    parent
      .command(usage)
      .description(description)
      .addOption(
        new Option("--endpoint <url>", "the service (default: the one that `npm start` runs)").env("GLEANER_ENDPOINT"),
      )
      .addOption(
        new Option("--token <token>", "the admin token (default, for a local service: from .dev.vars)").env(
          "GLEANER_TOKEN",
        ),
      );

  command("upload <corpus>", "send a corpus folder to a domain; run it again to go on after an interruption")
    .option("--domain <name>", "default: the folder's name")
    .action(async (corpus, options) => (await import("./upload.ts")).run(corpus, options));

  command("download <domain> [folder]", "write a domain's corpus, with its labels, into a new folder").action(
    async (domain, folder, options) => (await import("./download.ts")).run(domain, folder ?? domain, options),
  );

  command("retrain <domain>", "start retraining")
    .option("--watch", "show progress and the outcome; exit with 1 if the run is rejected or fails")
    .option("--force", "publish the new model whatever the gate or a rollback says")
    .option("--full", "read every source again")
    .action(async (domain, options) => (await import("./retrain.ts")).run(domain, options));

  command("rollback <domain>", "return a domain, or one source, to an earlier version")
    .option("--source <name>", "roll back this source's rules alone")
    .option("--to <version>", "default: the one before the last change", versionNumber)
    .action(async (domain, options) => (await import("./rollback.ts")).run(domain, options));

  command("pull <domain>", "fetch the serving model with every source's rules and corrections, for use offline")
    .option("-o, --out <file>", "default: <domain>.msgpack")
    .action(async (domain, options) => (await import("./pull.ts")).run(domain, options));

  command("erase <value>", "erase every document, label, sample and mail result that holds a name or an address")
    .option("--domain <name>", "default: all domains")
    .option("--dry-run", "count what holds it, and erase nothing")
    .action(async (value, options) => (await import("./erase.ts")).run(value, options));

  const token = program.command("token").description("issue, list, rotate and revoke named tokens");
  command("issue <name>", "print a new token", token)
    .addOption(
      new Option("--role <role>", "what it may do").choices(["extract", "review", "admin"]).makeOptionMandatory(),
    )
    .requiredOption("--domains <names>", "with commas between them, or: all")
    .action(async (name, options) => {
      const domains = options.domains === "all" ? "all" : options.domains.trim().split(/\s*,\s*/);
      await (await import("./tokens.ts")).issue({ name, role: options.role, domains }, options);
    });
  command("list", "list the tokens, without their secrets", token).action(async (options) =>
    (await import("./tokens.ts")).list(options),
  );
  command("rotate <name>", "print a new secret for a token", token)
    .option("--overlap <hours>", "how long the old one goes on working (default: 24)", hours)
    .action(async (name, options) => (await import("./tokens.ts")).rotate(name, options));
  command("revoke <name>", "end a token", token).action(async (name, options) =>
    (await import("./tokens.ts")).revoke(name, options),
  );

  program
    .command("push <model>")
    .description("check a model file and put it into service with wrangler")
    .option("--domain <name>", "default: the file's name")
    .option("--remote", "write to Cloudflare's KV, not the local one")
    .option("--config <file>", "wrangler's configuration file")
    .option("--env <name>", "wrangler's environment")
    .option("--persist-to <folder>", "where wrangler keeps local data")
    .action(async (model, options) => (await import("./push.ts")).run(model, options));
}
