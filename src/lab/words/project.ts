// The README of a downloaded project.
interface Exercise {
  title: string;
  lesson: string;
  edit: readonly string[];
  /** The actors that are programs. */
  programs: string[];
}

export const projectReadme = ({ title, lesson, edit, programs: [program] }: Exercise): string => `# ${title}

Your code from Warren's lesson \`${lesson}\`, to run against a real RabbitMQ. It is in ${edit.map((file) => `\`${file}\``).join(' and ')}; \`warren/\` plays the rest of the lab.

You need Node 24 and RabbitMQ 4. If you have no broker:

    docker run --rm --name rabbitmq -p 127.0.0.1:5672:5672 -p 127.0.0.1:15672:15672 rabbitmq:4.2-management

Then:

    npm install
    npm start

This declares the lab's queues, plays its traffic, starts each program as a process, and prints what happens. It ends with what each queue holds: when nothing more happens, when the lab's time is up, or on Ctrl-C.

| Command | Does |
| --- | --- |
| \`npm start -- --stay\` | Goes on until Ctrl-C. Meanwhile, \`kill -9\` a program by the process number printed, or look at http://localhost:15672 (guest, guest). |
| \`npm start -- --without ${program}\` | Plays the lab without that program, until Ctrl-C. |
| \`npm start -- --only ${program}\` | Runs that program alone. In a second terminal, it joins the running lab. |

## On a broker of your own

\`AMQP_URL\` redirects the lab, and in its programs \`amqp://localhost\` and the lab's own nodes, such as \`amqp://mq1\`. An empty vhost is best:

    rabbitmqctl add_vhost warren
    rabbitmqctl set_permissions -p warren guest '.*' '.*' '.*'
    AMQP_URL=amqp://guest:guest@localhost:5672/warren npm start

The run stops rather than use a queue or exchange that was already there. When it ends, it removes those that it made, and no others.

## What differs from the page

Time is real, so a delay of 30 minutes takes 30 minutes, and the network is as fast as yours is. Nothing crashes your code at every step, as Check does. A fault of the lab's that cannot be brought about here, such as a broker restart, is listed as skipped. So are its users, policies and settings: the project does not administer your broker.
`;
