// Made from locales/en.json by `make generate`. The server makes text.js from that too.
import type { Message } from "../../common/messages.js";

export const account: {
  title: string;
  password: string;
  currentPassword: string;
  newPassword: string;
  register: string;
  logIn: string;
  logOut: string;
  moderation: string;
  host: string;
  profile: string;
  games: Message<{ count: number }>;
  since: Message<{ date: string | number }>;
  newcomer: string;
  copy: string;
  download: string;
  done: string;
  invitation: {
    title: string;
    detail: string;
    name: string;
    history: string;
    devices: string;
  };
  entry: {
    welcomeBack: string;
    logInDetail: string;
    haveAccount: string;
    noAccount: string;
    forgot: string;
    useCode: string;
    recoverTitle: string;
    recoverDetail: string;
    code: string;
    recover: string;
    useInvitation: string;
    noCodes: string;
    linkDetail: Message<{ name: string | number }>;
    badLink: string;
    remembered: string;
    keeps: Message<{ count: number }>;
  };
  bringGuest: {
    label: Message<{ count: number }>;
    noGames: string;
    detail: string;
  };
  loggedOut: {
    title: string;
    detail: string;
    usePassword: string;
    beGuest: string;
    stayOut: string;
  };
  rename: {
    title: string;
    detail: string;
    guestDetail: string;
    saved: string;
  };
  changePassword: {
    title: string;
    detail: string;
    verb: string;
    saved: string;
  };
  codes: {
    title: string;
    left: Message<{ count: number }>;
    detail: string;
    renew: string;
    renewDetail: string;
    saveTitle: string;
    saveDetail: string;
    owner: Message<{ name: string | number }>;
    lost: {
      title: string;
      detail: string;
      verb: string;
    };
    copied: string;
    saved: string;
    fileName: string;
    fileHeading: Message<{ link: string | number; name: string | number; site: string | number }>;
  };
  devices: {
    title: string;
    detail: string;
    current: string;
    named: Message<{ browser: string | number; system: string | number }>;
    unknown: string;
    lastUsed: Message<{ moment: string | number }>;
    logOutNamed: Message<{ device: string | number }>;
    question: string;
    questionDetail: string;
    loggedOutOne: string;
    loggedIn: Message<{ moment: string | number }>;
    more: Message<{ count: number }>;
    logOutOthers: string;
    loggedOut: string;
  };
  tokens: {
    title: string;
    detail: string;
    make: string;
    reference: string;
    label: string;
    made: Message<{ moment: string | number }>;
    newTitle: string;
    newDetail: string;
    copied: string;
    revoke: string;
    revokeNamed: Message<{ label: string | number }>;
    revokeTitle: string;
    revokeDetail: string;
    revoked: string;
  };
  bot: {
    title: string;
    detail: string;
    declare: string;
    question: string;
    warning: string;
    confirm: string;
    since: Message<{ moment: string | number }>;
  };
  data: {
    title: string;
    detail: string;
    export: string;
    exporting: string;
    delete: string;
    deleteTitle: string;
    deleteDetail: string;
    understood: string;
    deleteVerb: string;
  };
};
